from itertools import combinations

n: int = int(input())
print(sum(a > b for a, b in combinations(map(int, input().split()), 2)))
