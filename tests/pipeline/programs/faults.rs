// Does what the word on its input says.
use std::io::Write;

fn down(n: u64) -> u64 {
    if n == 0 { 0 } else { down(n - 1).wrapping_mul(n) % 7 + 1 }
}

fn filled(mebibytes: usize) -> Vec<Vec<u8>> {
    (0..mebibytes).map(|_| vec![1; 1 << 20]).collect()
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let word = line.trim();
    let mut sum = word.len() as u64;
    match word {
        "spin" => while sum != 0 { sum = sum * 3 % 1000003 },
        "hog" => sum = filled(400).iter().map(|block| block[word.len()] as u64).sum(),
        "churn" => {
            let mut blocks = filled(40);
            (0..400).for_each(|i| blocks[i % 40] = vec![1; 1 << 20]);
            sum = blocks[word.len()][1] as u64;
        }
        "deep" => sum = down(50000 * sum),
        "flood" => (0..4096).for_each(|_| std::io::stdout().write_all(&[b'x'; 1024]).unwrap()),
        "index" => sum = vec![1, 2][word.len()],
        "exit" => std::process::exit(3),
        _ => {}
    }
    println!("{}", if sum > 0 { "done" } else { "none" });
}
