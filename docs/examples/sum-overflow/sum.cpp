// Mistaken: the 0 makes `accumulate` add in an int.
#include <iostream>
#include <numeric>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<long long> a(n);
    for (long long &value : a) std::cin >> value;
    std::cout << std::accumulate(a.begin(), a.end(), 0) << '\n';
}
