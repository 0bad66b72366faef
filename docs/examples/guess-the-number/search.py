# Mistaken: the search stops while two numbers are left, and takes the lower one.
low, high = 1, int(input())
while high - low > 1:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    if input() == "yes":
        high = middle
    else:
        low = middle + 1
print("!", low, flush=True)
