// A Different Task: https://onlinejudge.org/external/107/10795.pdf
//
// Count the moves from one arrangement of N Hanoi disks to another.
//
// Everything turns on the largest disk that is out of place, L. Larger disks never move, and L can
// move only when all the smaller ones are stacked on the third peg, the *spare* one.
//
// To *gather* some disks is to stack them all on one peg, the *target*. Go from the largest down.
// A disk that is on the target costs nothing. If disk k (from 1) is not, the smaller ones must
// first be gathered on the third peg, which becomes their target. Then disk k takes 1 move, and
// they follow it as a tower in 2^(k-1) - 1 moves: 2^(k-1) in all. To *spread* a stack into an
// arrangement is to gather it backwards, so it costs the same.
//
//     from   spare   to
//      L     small           gather the smaller disks on the spare peg,
//            small   L       move L, and spread them into the goal
//
// This moves L once, as accepted solutions do. That is not always the minimum that the statement
// asks for: `hanoi-shortest` finds that. O(N) a case.
//
// This is main.rs in C++11, since UVa takes no Rust. Tested on generated pairs of up to 60 disks,
// against a checker that finds shortest paths.

#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

// Each disk's peg (1, 2 or 3), smallest disk first.
using Arrangement = std::vector<int>;

// Among 1, 2 and 3, the exclusive or of any two is the third.
int third(int one, int other) { return one ^ other; }

// The moves that gather the smallest `disks` disks on `target`, or spread them from there.
std::uint64_t gather(const Arrangement &pegs, int disks, int target) {
    std::uint64_t moves = 0;
    for (int disk = disks - 1; disk >= 0; disk--) {
        // Each disk gives one binary digit, so disk k ends up worth 2^(k-1).
        moves = 2 * moves + (pegs[disk] != target);
        if (pegs[disk] != target) target = third(pegs[disk], target);
    }
    return moves;
}

std::uint64_t count_moves(const Arrangement &start, const Arrangement &goal) {
    int largest = static_cast<int>(start.size()) - 1;
    while (largest >= 0 && start[largest] == goal[largest]) largest--;
    if (largest < 0) return 0;
    const int spare = third(start[largest], goal[largest]);
    return gather(start, largest, spare) + 1 + gather(goal, largest, spare);
}

// Input and output. The algorithm ends here.

constexpr int MAX_CASES = 100;
constexpr int MAX_DISKS = 60;
// Far above any legal input; it keeps an endless one from filling memory.
constexpr std::size_t INPUT_LIMIT = 1 << 22;

[[noreturn]] void fail(const std::string &message) { throw std::runtime_error(message); }

bool is_space(int byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' || byte == '\f';
}

class Input {
public:
    Input() {
        char block[BUFSIZ];
        while (const std::size_t bytes = std::fread(block, 1, sizeof block, stdin)) {
            text.append(block, bytes);
            if (text.size() >= INPUT_LIMIT) fail("the input is too long");
        }
        if (std::ferror(stdin)) fail("cannot read the input");
        const std::string byte_order_mark = "\xef\xbb\xbf";
        if (text.compare(0, byte_order_mark.size(), byte_order_mark) == 0) {
            next = byte_order_mark.size();
        }
    }

    // Skips whitespace, and tells whether anything follows it.
    bool has_token() {
        while (next < text.size() && is_space(text[next])) next++;
        return next < text.size();
    }

    int number(const char *name, int low, int high) {
        if (!has_token()) fail(std::string("the input ends before ") + name);
        int value = 0;
        bool is_legal = true;
        for (; is_legal && next < text.size() && !is_space(text[next]); next++) {
            value = value * 10 + (text[next] - '0');
            is_legal = text[next] >= '0' && text[next] <= '9' && value <= high;
        }
        if (!is_legal || value < low) {
            fail(name + (" must be from " + std::to_string(low)) + " to " + std::to_string(high));
        }
        return value;
    }

private:
    std::string text;
    std::size_t next = 0;
};

Arrangement read_arrangement(Input &input, int disks) {
    Arrangement pegs(disks);
    for (int &peg : pegs) peg = input.number("a peg", 1, 3);
    return pegs;
}

void run() {
    Input input;
    std::string answer;
    for (int number = 1; input.has_token(); number++) {
        const int disks = input.number("N", 0, MAX_DISKS);
        if (disks == 0) break;
        if (number > MAX_CASES) fail("there are more than " + std::to_string(MAX_CASES) + " cases");
        const Arrangement start = read_arrangement(input, disks);
        const Arrangement goal = read_arrangement(input, disks);
        const std::uint64_t moves = count_moves(start, goal);
        answer += "Case " + std::to_string(number) + ": " + std::to_string(moves) + "\n";
    }
    if (input.has_token()) fail("the input goes on after the closing 0");
    std::fputs(answer.c_str(), stdout);
}

}  // namespace

int main() {
    try {
        run();
        if (std::fflush(stdout) != 0 || std::ferror(stdout)) fail("cannot write the output");
    } catch (const std::runtime_error &error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
