# Plays the judge: what it prints goes to the solution, and input() reads the solution's lines.
# It exits with 0 for AC, or with 1 for WA and the reason on standard error.
import sys

print("the interactor is not filled in yet", file=sys.stderr)  # Delete these two lines.
sys.exit(3)

secret = open(sys.argv[1]).read().split()  # The case, such as cases/1.in.
print(secret[0], flush=True)
reply = sys.stdin.readline().split()
if reply != ["!", secret[0]]:
    sys.exit(f"expected ! {secret[0]}, but got {reply}")
