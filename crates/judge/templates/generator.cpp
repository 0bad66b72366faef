// Prints one input. It should grow with the size, which runs from 1 to 100.
#include <iostream>
#include <random>
#include <string>
using namespace std;

int main(int, char** argv) {
    mt19937_64 random(stoll(argv[1]));
    long long size = stoll(argv[2]);
    auto between = [&](long long low, long long high) {
        return uniform_int_distribution<long long>(low, high)(random);
    };

    long long n = between(1, size);
    cout << n << '\n';
    for (long long i = 1; i <= n; i++) cout << between(1, size) << (i < n ? ' ' : '\n');
}
