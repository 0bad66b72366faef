// Returns 0 for AC, or 1 for WA with the reason on `cerr`.
#include <fstream>
#include <iostream>
using namespace std;

int main(int, char** argv) {
    cerr << "the checker is not filled in yet\n";  // Delete these two lines.
    return 3;

    ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
    long long expected, found;
    answer >> expected;
    if (output >> found && found == expected) return 0;
    cerr << "expected " << expected << '\n';
    return 1;
}
