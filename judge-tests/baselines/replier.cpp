// An interactor that replies to each number with the next, until its input ends.
#include <cstdio>

int main() {
    for (int question; std::scanf("%d", &question) == 1;) {
        std::printf("%d\n", question + 1);
        std::fflush(stdout);
    }
}
