import java.util.StringTokenizer

private val input = System.`in`.bufferedReader()
private var tokens = StringTokenizer("")

private fun next(): String {
    while (!tokens.hasMoreTokens()) tokens = StringTokenizer(input.readLine())
    return tokens.nextToken()
}

fun main() {
    val output = java.io.PrintWriter(System.out.buffered())
    val n = next().toLong()
    output.println(n)
    output.flush()
}
