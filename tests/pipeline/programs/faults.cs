// Does what the word on its input says.
using System;
using System.Collections.Generic;

class Faults {
    static int Down(int n) { return n == 0 ? 0 : Down(n - 1) + 1; }

    static void Fill(int kept, int made) {
        var blocks = new byte[kept][];
        for (int i = 0; i < made; i++) {
            var block = blocks[i % kept] = new byte[1 << 20];
            for (int at = 0; at < block.Length; at += 4096) block[at] = 1;
        }
    }

    static int Main() {
        string word = Console.ReadLine();
        while (word == "spin") {}
        if (word == "hog") Fill(400, 400);
        if (word == "churn") Fill(48, 400);
        if (word == "deep") Down(200000);
        if (word == "flood") Console.Write(new string('x', 4 << 20));
        if (word == "index") Console.WriteLine(new List<int> {1, 2}[word.Length]);
        if (word == "exit") return 3;
        Console.WriteLine("done");
        return 0;
    }
}
