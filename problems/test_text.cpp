#include "problems/test_text.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "problems/names.hpp"

namespace gavel::problems {
namespace {

namespace fs = std::filesystem;

// False when the file is not in that encoding.
bool decode_file(const fs::path& file, const std::string& encoding, const ChunkSink& sink) {
    Decoder decoder{first_bytes(file), encoding};
    bool valid = true;
    scan_file(file, [&](std::string_view piece) {
        const auto text = decoder.decode(piece);
        valid = text && text->find('\0') == std::string::npos;
        sink(valid ? *text : "");
        return valid;
    });
    return valid && decoder.is_complete();
}

bool decodes(const fs::path& file, const std::string& encoding) {
    return decode_file(file, encoding, [](std::string_view /*text*/) {});
}

struct Traits {
    bool marked = false;  // With a byte-order mark.
    bool binary = false;
    bool returns = false;
    bool ascii = true;
    bool foreign = false;  // Text, but not in UTF-8.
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
    traits.foreign = !traits.binary && !traits.ascii && !decodes(file, "");
    return traits;
}

// Carriage returns before a line feed are part of that line end, however many a careless conversion left. One alone
// is a line end.
class LineEnds {
public:
    std::string unify(std::string_view piece) {
        std::string text;
        for (const char c : piece) {
            if (c == '\r') {
                ++returns_;
            } else {
                text.append(c == '\n' ? 0 : returns_, '\n').push_back(c);
                returns_ = 0;
            }
        }
        return text;
    }
    [[nodiscard]] std::string rest() const { return std::string(returns_, '\n'); }

private:
    std::size_t returns_ = 0;
};

// Without an encoding, the bytes stay what they are.
fs::path rewritten(Workspace& workspace, const fs::path& file, const std::optional<std::string>& encoding,
                   bool unify_line_ends) {
    StagedFile copy{workspace};
    LineEnds line_ends;
    const auto write = [&](std::string_view piece) {
        copy.write(unify_line_ends ? line_ends.unify(piece) : std::string{piece});
    };
    if (encoding) {
        decode_file(file, *encoding, write);
    } else {
        read_chunks(file, write);
    }
    copy.write(line_ends.rest());
    return copy.close();
}

}  // namespace

void clean_tests(Draft& draft) {
    std::map<fs::path, Traits> files;
    for (const PackageTest& test : draft.tests) {
        for (const fs::path& file : {test.input, test.answer.value_or(test.input)}) {
            if (!files.contains(file)) {
                files[file] = traits_of(file);
            }
        }
    }
    // A short answer in GBK may be valid UTF-8 by chance, so one file that is not speaks for all.
    const bool any_foreign = std::ranges::any_of(files, [](const auto& file) { return file.second.foreign; });
    const std::string named = any_foreign ? draft.workspace->options().encoding : "";

    std::vector<std::string> unreadable;
    const auto clean = [&](const std::string& name, fs::path& file, bool keep_line_ends) {
        const Traits traits = files.at(file);
        if (traits.binary) {
            return;
        }
        const bool convert = !traits.ascii && (named.empty() ? traits.marked && !traits.foreign : decodes(file, named));
        const bool unify = traits.returns && !keep_line_ends && (convert || !starts_as_utf16(first_bytes(file)));
        if (traits.foreign && !convert && (unreadable.empty() || unreadable.back() != name)) {
            unreadable.push_back(name);
        }
        if (convert) {
            draft.leave_out(traits.marked ? say("Tests with a byte-order mark, or in UTF-16, were made plain UTF-8.")
                                          : say("The tests were converted from {0} to UTF-8.", named));
        }
        if (unify) {
            draft.leave_out(say("Windows line ends were taken out of the tests."));
        }
        if (convert || unify) {
            file = rewritten(*draft.workspace, file, convert ? std::optional{named} : std::nullopt, unify);
        }
    };
    for (PackageTest& test : draft.tests) {
        clean(test.info.name, test.input, draft.exact_line_ends);
        if (test.answer) {
            clean(test.info.name, *test.answer, draft.exact_line_ends && draft.definition.checker);
        }
    }
    if (!unreadable.empty()) {
        draft.leave_out(
            say("These tests are not UTF-8, so a program that prints UTF-8 cannot match them: {0}. Import again and "
                "name their encoding with --encoding, such as GBK or Big5.",
                some_of(unreadable)));
    }
}

}  // namespace gavel::problems
