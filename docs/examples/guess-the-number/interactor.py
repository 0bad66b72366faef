import sys

n, secret = map(int, open(sys.argv[1]).read().split())
print(n, flush=True)
for _ in range(31):
    move = sys.stdin.readline().split()
    if len(move) != 2 or move[0] not in ("?", "!") or not move[1].isdigit():
        sys.exit("expected ? or !, and a number")
    if move[0] == "!":
        sys.exit(0 if int(move[1]) == secret else f"the number is {secret}")
    print("yes" if secret <= int(move[1]) else "no", flush=True)
sys.exit("more than 30 questions")
