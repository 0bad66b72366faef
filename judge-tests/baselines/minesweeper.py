"""A plain Python solution, for timing the harness."""
import sys


def main() -> None:
    words = iter(sys.stdin.read().split())
    fields = []
    while (rows := int(next(words)), int(next(words))) != (0, 0):
        grid = [next(words) for _ in range(rows)]
        lines = [f"Field #{len(fields) + 1}:"]
        for row, cells in enumerate(grid):
            near = grid[max(row - 1, 0) : row + 2]
            mines = [sum(line.count("*", max(at - 1, 0), at + 2) for line in near) for at in range(len(cells))]
            lines.append("".join(cell if cell == "*" else str(count) for cell, count in zip(cells, mines)))
        fields.append("\n".join(lines) + "\n")
    print("\n".join(fields), end="")


main()
