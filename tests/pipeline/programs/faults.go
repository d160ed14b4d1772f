// Does what the word on its input says.
package main

import (
	"bytes"
	"fmt"
	"os"
)

func down(n int) int {
	if n == 0 {
		return 0
	}
	return down(n-1) + 1
}

func fill(kept, made int) {
	blocks := make([][]byte, kept)
	for i := 0; i < made; i++ {
		blocks[i%kept] = bytes.Repeat([]byte{1}, 1<<20)
	}
}

func main() {
	var word string
	fmt.Scan(&word)
	switch word {
	case "spin":
		for {
		}
	case "hog":
		fill(400, 400)
	case "churn":
		fill(48, 400)
	case "deep":
		down(200000)
	case "flood":
		os.Stdout.Write(bytes.Repeat([]byte{'x'}, 4<<20))
	case "index":
		fmt.Println([]int{1, 2}[len(word)])
	case "exit":
		os.Exit(3)
	}
	fmt.Println("done")
}
