n = int(input())
# Without the flush, the judge may never hear the line.
print("!", n, flush=True)
