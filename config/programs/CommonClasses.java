// Uses what solutions commonly do, so that prepare_java.sh learns which classes compiling and running them loads.
import java.io.*;
import java.math.*;
import java.util.*;
import java.util.stream.*;

class CommonClasses {
    record Pair(int number, String word) {}

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(new ByteArrayInputStream("1 2 3.5 word\n4 5\n".getBytes()));
        double sum = in.nextInt() + in.nextLong() + in.nextDouble();
        List<Pair> pairs = new ArrayList<>(List.of(new Pair(1, in.next()), new Pair(2, in.nextLine())));
        int[] numbers = Arrays.stream(in.nextLine().split("\\s+")).mapToInt(Integer::parseInt).toArray();
        Arrays.sort(numbers);
        pairs.sort(Comparator.comparing(Pair::word).thenComparingInt(pair -> -pair.number()));

        Map<String, Integer> counts = new TreeMap<>();
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(System.in))) {
            StringTokenizer words = new StringTokenizer(lines.readLine() + " " + new StreamTokenizer(lines).nextToken());
            while (words.hasMoreTokens()) {
                counts.merge(words.nextToken(), 1, Integer::sum);
            }
        }
        for (int number : numbers) {
            switch (number) {
                case 4 -> sum += new BigDecimal(BigInteger.TEN.pow(number)).doubleValue();
                default -> sum += new PriorityQueue<>(new LinkedList<>(new TreeSet<>(counts.values()))).peek();
            }
        }
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %.2f %s%n", numbers[0], sum, pairs.stream().map(Pair::word).collect(Collectors.joining(" ")));
        out.flush();
    }
}
