// Minesweeper: https://onlinejudge.org/external/101/10189.pdf
//
// Replace each safe cell of a field with its *hint*: how many of its eight neighbours are mines.
//
// A safe cell adds no mine itself, so its hint is the sum over the 3x3 square around it. That is
// a sum down, followed by a sum across:
//
//     * . . *
//     . . * .    down     1 1 2 1    across     2 4 * 3      (the middle row)
//     . * * .
//
// Keep the field as one long *strip*, row after row, with a safe cell in place of each line break.
// That cell is the margin to the right of one row, and to the left of the next. With safe cells
// above and below too, no edge is a special case. Each sum is then one loop over the whole strip,
// with no branch, which a compiler can run on 16 cells at a time.
//
// O(n*m) a field. Fields are streamed, so memory does not grow with the input.
//
// This is main.rs in C++11, since UVa takes no Rust. Tested on generated fields of up to 100x100,
// against a checker in which each mine adds one to the cells around it.

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>

namespace {

constexpr char MINE = '*';
constexpr char SAFE = '.';
constexpr int MAX_SIDE = 100;
// At -O2, which judges use, g++ takes many cells at a time only in a loop of a fixed length, and
// only from version 12.
constexpr int BLOCK = 16;
// The largest field with its margins, and room for the last block to run past the end.
constexpr int CAPACITY = (MAX_SIDE + 3) * (MAX_SIDE + 1) + BLOCK;

// Calls `step` with 0, 1, 2 and so on, up to `count` rounded up to whole blocks.
template <typename Step>
void in_blocks(int count, Step step) {
    for (int first = 0; first < count; first += BLOCK) {
        for (int lane = 0; lane < BLOCK; lane++) step(first + lane);
    }
}

// The rows, each `width` long with its line break, and `width + 1` safe cells before and after.
char strip[CAPACITY];
// The mines in each stack of three cells, by the place of the top one in `strip`.
char down[CAPACITY];
// The rows as they are printed.
char hints[CAPACITY];

char mines(char cell) { return cell == MINE; }

void solve(int rows, int width) {
    const int cells = rows * width;
    in_blocks(cells + 2, [=](int at) {
        down[at] = mines(strip[at]) + mines(strip[at + width]) + mines(strip[at + 2 * width]);
    });
    in_blocks(cells, [=](int at) {
        const char hint = '0' + down[at] + down[at + 1] + down[at + 2];
        // The centre of a square is one row and one cell after its top left corner.
        hints[at] = strip[at + width + 1] == MINE ? MINE : hint;
    });
    for (int row = 1; row <= rows; row++) hints[row * width - 1] = '\n';
}

// Input and output. The algorithm ends here.

// Large enough to make system calls rare, and small enough to stay in the processor's cache.
constexpr std::size_t BUFFER_BYTES = 1 << 16;

[[noreturn]] void fail(const std::string &message) { throw std::runtime_error(message); }

bool is_space(int byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' || byte == '\f';
}

class Input {
public:
    Input() {
        const char byte_order_mark[] = {'\xef', '\xbb', '\xbf'};
        const std::size_t length = sizeof byte_order_mark;
        if (peek() != EOF && end >= length && std::memcmp(buffer, byte_order_mark, length) == 0) {
            next = length;
        }
    }

    // Skips whitespace, and tells whether anything follows it.
    bool has_token() {
        while (is_space(peek())) next++;
        return peek() != EOF;
    }

    int side(const char *name) {
        if (!has_token()) fail(std::string("the input ends before ") + name);
        int value = 0;
        for (; !is_between_tokens(); next++) {
            value = value * 10 + (peek() - '0');
            if (peek() < '0' || peek() > '9' || value > MAX_SIDE) {
                fail(name + (" must be from 1 to " + std::to_string(MAX_SIDE)));
            }
        }
        return value;
    }

    // Fills `word`, and tells whether whitespace or the end of the input came right after it.
    bool read_word(char *word, std::size_t length) {
        if (!has_token()) return false;
        while (length > 0 && peek() != EOF) {
            const std::size_t bytes = std::min(length, end - next);
            std::memcpy(word, buffer + next, bytes);
            word += bytes;
            next += bytes;
            length -= bytes;
        }
        return length == 0 && is_between_tokens();
    }

private:
    int peek() {
        if (next == end) {
            next = 0;
            end = std::fread(buffer, 1, BUFFER_BYTES, stdin);
            if (std::ferror(stdin)) fail("cannot read the input");
        }
        return next < end ? buffer[next] : EOF;
    }

    bool is_between_tokens() { return peek() == EOF || is_space(peek()); }

    unsigned char buffer[BUFFER_BYTES];
    std::size_t next = 0;
    std::size_t end = 0;
};

// Fills the strip, and returns how many rows come before the first illegal one.
int read_rows(Input &input, int rows, int width) {
    const int margin = width + 1;
    const int cells = rows * width;
    std::memset(strip, SAFE, margin + cells + margin + BLOCK);
    char *const field = strip + margin;
    int whole_rows = 0;
    while (whole_rows < rows && input.read_word(field + whole_rows * width, width - 1)) {
        whole_rows++;
    }

    // Unlike a search, this never stops early, so it too runs on a block at a time.
    const auto is_illegal = [](char cell) { return (cell != MINE) & (cell != SAFE); };
    char found = 0;
    in_blocks(cells, [&](int at) { found |= is_illegal(field[at]); });
    if (!found) return whole_rows;
    const int first_illegal = std::find_if(field, field + cells, is_illegal) - field;
    return std::min(whole_rows, first_illegal / width);
}

void run() {
    static char output_buffer[BUFFER_BYTES];
    std::setvbuf(stdout, output_buffer, _IOFBF, BUFFER_BYTES);
    Input input;
    for (long long number = 1; input.has_token(); number++) {
        const int rows = input.side("n");
        const int columns = input.side("m");
        if (rows == 0 && columns == 0) break;
        if (rows == 0 || columns == 0) fail("only the closing line may hold a 0");
        const int width = columns + 1;
        const int legal_rows = read_rows(input, rows, width);
        if (legal_rows < rows) {
            fail("row " + std::to_string(legal_rows + 1) + " of field " + std::to_string(number) +
                 " must be " + std::to_string(columns) + " of * and .");
        }
        solve(rows, width);
        std::printf("%sField #%lld:\n", number > 1 ? "\n" : "", number);
        std::fwrite(hints, 1, rows * width, stdout);
    }
    if (input.has_token()) fail("the input goes on after the closing 0 0");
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
