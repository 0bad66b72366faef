# Mistaken: `best` starts from the empty subarray.
n: int = int(input())
best: int = 0
ending_here: int = 0
for value in map(int, input().split()):
    ending_here = max(ending_here + value, value)
    best = max(best, ending_here)
print(best)
