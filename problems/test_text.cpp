#include "problems/test_text.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "problems/names.hpp"
#include "support/command_hint.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gavel::problems {
namespace {

namespace fs = std::filesystem;

struct Traits {
    bool marked = false;  // With a byte-order mark.
    bool binary = false;
    bool ascii = true;
    bool returns = false;
};

Traits traits_of(const fs::path& file) {
    Traits traits;
    bool first = true;
    bool utf16 = false;
    scan_file(file, [&](std::string_view piece) {
        if (std::exchange(first, false)) {
            utf16 = starts_as_utf16(piece);
            traits.marked = utf16 || piece.starts_with(byte_order_mark);
        }
        traits.returns = traits.returns || piece.find('\r') != std::string_view::npos;
        traits.ascii = traits.ascii && is_ascii(piece);
        traits.binary = !utf16 && piece.find('\0') != std::string_view::npos;
        return !traits.binary;
    });
    return traits.binary ? Traits{.binary = true} : traits;
}

// False when the file is not in that encoding, or in the one that its mark names.
bool decode_file(const fs::path& file, const std::string& encoding, const ChunkSink& sink) {
    Decoder decoder{first_bytes(file), encoding};
    bool valid = true;
    scan_file(file, [&](std::string_view piece) {
        const auto text = decoder.decode(piece);
        valid = text.has_value();
        sink(text.value_or(""));
        return valid;
    });
    return valid && decoder.is_complete();
}

fs::path decoded_copy(Workspace& workspace, const fs::path& file, const Traits& traits, const std::string& encoding,
                      std::string_view label) {
    if (traits.ascii || (encoding == as_bytes && !traits.marked)) {
        return file;
    }
    const bool changes = traits.marked || !encoding.empty();
    StagedFile copy{workspace};
    if (!decode_file(file, encoding, [&](std::string_view text) { copy.write(changes ? text : ""); })) {
        throw bad_input(
            "{0} is not {1} text, so right programs would fail. Name its encoding{2}, such as GBK or Big5, or name "
            "\"bytes\" to keep it as it is.",
            label, traits.marked || encoding.empty() ? "UTF-8" : encoding, command_hint("--encoding"));
    }
    return changes ? copy.close() : file;
}

// Carriage returns before a line feed are part of that line end, however many a careless conversion left. One alone
// is a line end.
fs::path with_unix_line_ends(Workspace& workspace, const fs::path& file) {
    StagedFile copy{workspace};
    std::size_t returns = 0;
    read_chunks(file, [&](std::string_view piece) {
        std::string text;
        for (const char c : piece) {
            if (c == '\r') {
                ++returns;
            } else {
                text.append(c == '\n' ? 0 : returns, '\n').push_back(c);
                returns = 0;
            }
        }
        copy.write(text);
    });
    copy.write(std::string(returns, '\n'));
    return copy.close();
}

bool has_trailing_blanks(const fs::path& file) {
    bool after_blank = false;
    bool found = false;
    scan_file(file, [&](std::string_view piece) {
        found = (after_blank && piece.starts_with('\n')) || piece.find(" \n") != std::string_view::npos ||
                piece.find("\t\n") != std::string_view::npos;
        after_blank = piece.ends_with(' ') || piece.ends_with('\t');
        return !found;
    });
    return found || after_blank;
}

bool holds_only_numbers(const fs::path& file) {
    bool only = true;
    scan_file(file, [&](std::string_view piece) {
        only = piece.find_first_not_of("0123456789+-. \t\n") == std::string_view::npos;
        return only;
    });
    return only;
}

fs::path without_trailing_blanks(Workspace& workspace, const fs::path& file) {
    StagedFile copy{workspace};
    std::string blanks;  // Held back until more of their line follows.
    read_chunks(file, [&](std::string_view piece) {
        std::string text;
        for (const char c : piece) {
            if (c == ' ' || c == '\t') {
                blanks += c;
            } else {
                text.append(c == '\n' ? "" : blanks).push_back(c);
                blanks.clear();
            }
        }
        copy.write(text);
    });
    return copy.close();
}

// Among numbers a blank at a line's end means nothing. In text it may be what the test is about.
void mend_trailing_blanks(Draft& draft) {
    std::vector<PackageTest*> tests;
    std::vector<std::string> names;
    for (PackageTest& test : draft.tests) {
        if (has_trailing_blanks(test.input)) {
            tests.push_back(&test);
            names.push_back(test.info.name);
        }
    }
    if (tests.empty()) {
        return;
    }
    if (!std::ranges::all_of(draft.tests, holds_only_numbers, &PackageTest::input)) {
        draft.leave_out(say("These inputs have blanks at the ends of lines, which programs will read as text: {0}.",
                            some_of(names)));
        return;
    }
    for (PackageTest* test : tests) {
        test->input = without_trailing_blanks(*draft.workspace, test->input);
    }
    draft.leave_out(say("Blanks at the ends of lines were taken out of these inputs: {0}.", some_of(names)));
}

void note_empty_files(Draft& draft) {
    std::vector<std::string> inputs;
    std::vector<std::string> answers;
    for (const PackageTest& test : draft.tests) {
        if (fs::is_empty(test.input)) {
            inputs.push_back(test.info.name);
        }
        if (test.answer && fs::is_empty(*test.answer) && !draft.definition.checker) {
            answers.push_back(test.info.name);
        }
    }
    // When all are empty, the problem reads nothing.
    if (!inputs.empty() && inputs.size() < draft.tests.size()) {
        draft.leave_out(say("These inputs are empty, unlike the others: {0}.", some_of(inputs)));
    }
    if (!answers.empty()) {
        draft.leave_out(say("These answers are empty, so a program must print nothing: {0}.", some_of(answers)));
    }
}

}  // namespace

void clean_tests(Draft& draft) {
    std::vector<std::string> with_returns;
    // Returns whether the file keeps carriage returns.
    const auto clean = [&](const std::string& name, fs::path& file, bool keep_line_ends) {
        if (draft.verbatim.contains(file)) {
            return false;
        }
        const Traits traits = traits_of(file);
        const fs::path decoded = decoded_copy(*draft.workspace, file, traits, draft.test_encoding, name);
        if (std::exchange(file, decoded) != decoded) {
            draft.leave_out(traits.marked ? say("Tests with a byte-order mark, or in UTF-16, were made plain UTF-8.")
                                          : say("The tests were converted from {0} to UTF-8.", draft.test_encoding));
        }
        if (traits.returns && !keep_line_ends) {
            file = with_unix_line_ends(*draft.workspace, file);
            draft.leave_out(draft.exact_line_ends ? say("Windows line ends were taken out of the answers.")
                                                  : say("Windows line ends were taken out of the tests."));
        }
        return traits.returns && keep_line_ends;
    };
    for (PackageTest& test : draft.tests) {
        if (clean(test.info.name, test.input, draft.exact_line_ends)) {
            with_returns.push_back(test.info.name);
        }
        if (test.answer) {
            clean(test.info.name, *test.answer, draft.exact_line_ends && draft.definition.checker);
        }
    }
    if (!with_returns.empty()) {
        draft.leave_out(
            say("These inputs hold carriage returns, which this format keeps and programs that read lines may fail "
                "on: {0}.",
                some_of(with_returns)));
    }
    if (draft.typed_by_hand) {
        mend_trailing_blanks(draft);
        note_empty_files(draft);
    }
}

fs::path in_utf8(Workspace& workspace, const fs::path& file, std::string_view label) {
    return decoded_copy(workspace, file, traits_of(file), workspace.test_encoding(), label);
}

bool is_foreign_text(const fs::path& file) {
    return !traits_of(file).ascii && !decode_file(file, "", [](std::string_view /*text*/) {});
}

}  // namespace gavel::problems
