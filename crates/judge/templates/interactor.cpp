// Plays the judge: `cout` goes to the solution, and `cin` reads the solution's lines.
// It returns 0 for AC, or 1 for WA with the reason on `cerr`.
#include <fstream>
#include <iostream>
#include <string>
using namespace std;

int main(int, char** argv) {
    cerr << "the interactor is not filled in yet\n";  // Delete these two lines.
    return 3;

    ifstream secret(argv[1]);  // The case, such as cases/1.in.
    long long n, reply;
    string mark;
    secret >> n;
    cout << n << endl;
    if (cin >> mark >> reply && mark == "!" && reply == n) return 0;
    cerr << "expected ! " << n << '\n';
    return 1;
}
