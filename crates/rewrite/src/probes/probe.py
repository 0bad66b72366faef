import mmap as _judge_mmap
import os as _judge_os

_judge_board = memoryview(_judge_mmap.mmap(_judge_os.open("../board", _judge_os.O_RDWR), BOARD_BYTES)).cast("q")
_judge_edit, _judge_steps_left = _judge_board[:2]


def _judge_step(statement: int) -> None:
    global _judge_steps_left
    _judge_steps_left -= 1
    if _judge_steps_left < 0:
        _judge_os._exit(1)
    _judge_board[2] = statement
    _judge_board[3 + statement] += 1

