# Exits with 0 for AC, or with 1 for WA and the reason on standard error.
import sys

print("the checker is not filled in yet", file=sys.stderr)  # Delete these two lines.
sys.exit(3)

case, output, answer = (open(path, errors="replace").read().split() for path in sys.argv[1:4])
if output != answer:
    sys.exit(f"expected {answer}, but found {output}")
