//! Kattis and Polygon packages, and `judge verify`.
