/* It includes no header, since one could clash with the program's own names. It spells out no
   `int` or `long`, which the program may have made macros of. */
#ifndef JUDGE_QUOTED
#define JUDGE_QUOTED(text) #text
#define JUDGE_SYMBOL(prefix, name) __asm__(JUDGE_QUOTED(prefix) name)
typedef __typeof__(sizeof 0) judge_word;
unsigned judge_open(const char *, unsigned) JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "open");
void *judge_map(void *, judge_word, unsigned, unsigned, unsigned, judge_word) JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "mmap");
void judge_exit(unsigned) JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "_exit");
volatile judge_word *judge_board;
judge_word judge_edit, judge_steps_left;

__attribute__((noinline)) void judge_step(unsigned statement) {
  if (!judge_board) {
    /* The numbers ask to read and write a shared mapping, on Linux and on macOS. */
    judge_board = (judge_word *)judge_map(0, BOARD_BYTES, 3, 1, judge_open("../board", 2), 0);
    judge_edit = judge_board[0];
    judge_steps_left = judge_board[1];
  }
  if (!judge_steps_left--) judge_exit(1);
  judge_board[2] = statement;
  judge_board[3 + statement] = judge_board[3 + statement] + 1;
}
#endif
