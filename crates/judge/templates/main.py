import sys


def main() -> None:
    tokens = iter(sys.stdin.buffer.read().split())
    n = int(next(tokens))
    sys.stdout.write(f"{n}\n")


main()
