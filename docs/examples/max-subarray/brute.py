n: int = int(input())
a: list[int] = list(map(int, input().split()))
print(max(sum(a[i : j + 1]) for i in range(n) for j in range(i, n)))
