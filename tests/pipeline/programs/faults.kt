// Does what the word on its input says.
fun down(n: Int): Int = if (n == 0) 0 else down(n - 1) + 1

fun fill(kept: Int, made: Int) {
    val blocks = arrayOfNulls<ByteArray>(kept)
    for (i in 0 until made) blocks[i % kept] = ByteArray(1 shl 20)
}

fun main() {
    val word = readLine()!!
    when (word) {
        "spin" -> while (true) {}
        "hog" -> fill(400, 400)
        "churn" -> fill(48, 400)
        "deep" -> down(200000)
        "flood" -> print("x".repeat(4 shl 20))
        "index" -> println(listOf(1, 2)[word.length])
        "exit" -> kotlin.system.exitProcess(3)
    }
    println("done")
}
