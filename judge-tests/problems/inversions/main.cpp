// Mistaken: equal values count as an inversion.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> sorted;
    long long inversions = 0;
    for (int value; n-- > 0 && std::cin >> value;) {
        auto place = std::lower_bound(sorted.begin(), sorted.end(), value);
        inversions += sorted.end() - place;
        sorted.insert(place, value);
    }
    std::cout << inversions << '\n';
}
