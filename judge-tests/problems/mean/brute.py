from fractions import Fraction

n: int = int(input())
print(f"{float(sum(map(Fraction, input().split())) / n):.12f}")
