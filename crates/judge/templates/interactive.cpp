#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    // `endl` flushes. Without that, the judge never hears the line.
    cout << "! " << n << endl;
}
