# Prints one input. It should grow with the size, which runs from 1 to 100.
import random
import sys

seed, size = map(int, sys.argv[1:3])
random.seed(seed)

n = random.randint(1, size)
print(n)
print(*(random.randint(1, size) for _ in range(n)))
