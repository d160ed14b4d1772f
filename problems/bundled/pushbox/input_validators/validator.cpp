// Exits 42 if standard input is exactly in the format of the statement. Otherwise it names the case, the line and
// the rule on standard error, and exits 43. It stands alone, so that any ICPC tool can build it.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int exit_valid = 42;
constexpr int exit_invalid = 43;

int case_number = 0;  // 0 outside any case.
int line_number = 1;
int next_byte = std::getchar();

[[noreturn, gnu::format(printf, 1, 2)]] void reject(const char* format, ...) {
    if (case_number > 0) {
        std::fprintf(stderr, "case %d, ", case_number);
    }
    std::fprintf(stderr, "line %d: ", line_number);
    std::va_list arguments;
    va_start(arguments, format);
    std::vfprintf(stderr, format, arguments);
    va_end(arguments);
    std::fputc('\n', stderr);
    std::exit(exit_invalid);
}

[[noreturn]] void reject_next_byte(const char* expected) {
    const char* const found = next_byte == EOF    ? "the end of the file"
                              : next_byte == '\n' ? "the end of the line"
                              : next_byte == '\r' ? "a carriage return (lines end with LF alone)"
                              : next_byte == ' '  ? "a space"
                              : next_byte == '\t' ? "a tab"
                                                  : nullptr;
    if (found != nullptr) {
        reject("expected %s, found %s", expected, found);
    }
    reject(next_byte > ' ' && next_byte <= '~' ? "expected %s, found '%c'" : "expected %s, found the byte 0x%02X",
           expected, next_byte);
}

int take() {
    const int byte = next_byte;
    next_byte = std::getchar();
    return byte;
}

void read_byte(char byte, const char* expected) {
    if (next_byte != byte) {
        reject_next_byte(expected);
    }
    line_number += take() == '\n';
}

int read_number(const char* name, int low, int high) {
    const auto at_digit = [] { return next_byte >= '0' && next_byte <= '9'; };
    if (!at_digit()) {
        reject_next_byte(name);
    }
    int value = take() - '0';
    if (value == 0 && at_digit()) {
        reject("%s has a leading zero", name);
    }
    while (at_digit() && value <= high) {
        value = value * 10 + take() - '0';
    }
    if (value < low || value > high) {
        reject("%s must be from %d to %d", name, low, high);
    }
    return value;
}

struct Piece {
    char symbol;
    const char* rule;
    int wanted;
    int found = 0;
};

void read_warehouse() {
    const int first_line = line_number;
    const int rows = read_number("the number of rows", 2, 8);
    read_byte(' ', "a space and the number of columns");
    const int columns = read_number("the number of columns", 2, 8);
    read_byte('\n', "a newline after the number of columns");

    Piece pieces[] = {{'X', "one player (X)", 1}, {'*', "three boxes (*)", 3}, {'@', "three holes (@)", 3}};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            bool known = next_byte == '#' || next_byte == '.';
            for (Piece& piece : pieces) {
                if (next_byte == piece.symbol) {
                    known = true;
                    ++piece.found;
                }
            }
            if (!known) {
                reject_next_byte("a cell (one of X * @ # .)");
            }
            take();
        }
        read_byte('\n', "a newline after the last cell of the row");
    }
    for (const Piece& piece : pieces) {
        if (piece.found != piece.wanted) {
            line_number = first_line;
            reject("the grid must have exactly %s, but has %d", piece.rule, piece.found);
        }
    }
}

}  // namespace

int main() {
    constexpr int max_cases = 100;
    do {
        if (++case_number > max_cases && next_byte != '\n') {
            reject("a file holds at most %d cases", max_cases);
        }
        read_warehouse();
    } while (next_byte != EOF);
    return exit_valid;
}
