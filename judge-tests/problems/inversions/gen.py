import random
import sys

random.seed(int(sys.argv[1]))
size: int = int(sys.argv[2])
print(size)
print(*(random.randint(1, 3 * size) for _ in range(size)))
