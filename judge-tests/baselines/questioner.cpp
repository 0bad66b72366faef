// Asks 100,000 questions, and waits for the reply to each.
#include <cstdio>

int main() {
    for (int question = 0, reply; question < 100000; question++) {
        std::printf("%d\n", question);
        std::fflush(stdout);
        if (std::scanf("%d", &reply) != 1 || reply != question + 1) return 1;
    }
}
