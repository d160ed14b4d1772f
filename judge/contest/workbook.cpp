#include "judge/contest/workbook.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/archive.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "support/xml.hpp"

namespace gavel::contest {
namespace {

// Of the XML in the file, and again of the text in its cells, which may all name one long string.
constexpr ByteSize max_workbook_text = mib(64);

Refused workbook_too_large() {
    return bad_input("The workbook holds more than {0} MiB of text.", max_workbook_text.in_mib());
}

class Workbook {
public:
    explicit Workbook(std::string_view bytes) {
        auto zip = ArchiveReader::of_zip(bytes, ".xlsx");
        ByteSize left = max_workbook_text;
        while (const auto member = zip.next()) {
            if (member->name.starts_with("xl/") &&
                (member->name.ends_with(".xml") || member->name.ends_with(".rels"))) {
                left.bytes -= (parts_[member->name] = zip.read(left)).size();
                if (left.bytes == 0) {
                    throw workbook_too_large();
                }
            }
        }
        if (!parts_.contains("xl/workbook.xml")) {
            throw bad_input("The roster is neither CSV nor an .xlsx workbook. Save it as one of those.");
        }
        parse("xl/sharedStrings.xml", {.take = [&](const Element& item) { strings_.push_back(text_of(item)); }});
        read_styles();
    }

    std::vector<Worksheet> sheets(std::size_t max_rows) {
        std::map<std::string, std::string> paths;
        for (const Element& link : parse("xl/_rels/workbook.xml.rels").children) {
            const std::string target = link.attribute("Target");
            paths[link.attribute("Id")] = target.starts_with('/') ? target.substr(1) : "xl/" + target;
        }
        std::vector<Worksheet> found;
        const Element book = parse("xl/workbook.xml");
        for (const Element& listed : book["sheets"].children) {
            if (listed.attribute("state").ends_with("idden")) {
                continue;
            }
            Worksheet& sheet = found.emplace_back(Worksheet{listed.attribute("name")});
            std::size_t line = 0;
            const auto take_row = [&](const Element& element) {
                if (element.name == "row" && max_rows > 0) {
                    line = parse_number<std::size_t>(element.attribute("r")).value_or(line + 1);
                    if (SheetRow row = row_of(element, line); !row.cells.empty()) {
                        sheet.rows.push_back(std::move(row));
                        --max_rows;
                    }
                }
            };
            parse(paths[listed.attribute("id")], {.take = take_row, .take_depth = 2});
        }
        return found;
    }

private:
    // Each part is read once. One that is missing is empty.
    Element parse(const std::string& name, const XmlStreaming& streaming = {}) {
        const auto part = parts_.extract(name);
        return part ? parse_xml(name, [&](const ChunkSink& sink) { sink(part.mapped()); }, streaming) : Element{};
    }

    // Plain, or in runs of different fonts.
    static std::string text_of(const Element& item) {
        std::string text = item["t"].text;
        for (const Element* run : item.all("r")) {
            text += (*run)["t"].text;
        }
        return replaced(text, "_x000D_", "");
    }

    void read_styles() {
        constexpr std::size_t widest = 30;
        const Element styles = parse("xl/styles.xml");
        std::map<std::string, std::size_t> zeros;
        for (const Element& format : styles["numFmts"].children) {
            const std::string code = replaced(replaced(format.attribute("formatCode"), "_ ", ""), "\\", "");
            zeros[format.attribute("numFmtId")] =
                code.find_first_not_of('0') == std::string::npos ? std::min(code.size(), widest) : 0;
        }
        for (const Element& style : styles["cellXfs"].children) {
            widths_.push_back(zeros[style.attribute("numFmtId")]);
        }
    }

    [[nodiscard]] std::string shown(const Element& cell) const {
        const std::string type = cell.attribute("t");
        const std::string& value = cell["v"].text;
        if (type == "s") {
            const auto index = parse_number<std::size_t>(value).value_or(strings_.size());
            return index < strings_.size() ? strings_[index] : "";
        }
        const auto number = type.empty() || type == "n" ? number_in(value) : std::nullopt;
        if (!number || *number != std::floor(*number)) {
            return type == "inlineStr" ? text_of(cell["is"]) : value;
        }
        constexpr double least_rounded = 1e15;
        const auto style = parse_number<std::size_t>(cell.attribute("s")).value_or(0);
        return *number >= least_rounded
                   ? fmt::format("{:.5E}", *number)
                   : fmt::format("{:0{}.0f}", *number,
                                 std::max<std::size_t>(style < widths_.size() ? widths_[style] : 0, 1));
    }

    SheetRow row_of(const Element& element, std::size_t line) {
        SheetRow row{.line = line};
        std::size_t column = 0;  // From 1.
        for (const Element* cell : element.all("c")) {
            const std::string address = cell->attribute("r");
            const std::string letters =
                address.substr(0, std::min<std::size_t>(address.find_first_of("0123456789"), 3));
            column = letters.empty() ? column + 1 : 0;
            for (const char letter : letters) {
                column = (column * 26) + (static_cast<unsigned char>(letter) % 32);
            }
            const std::string text = shown(*cell);
            text_.bytes += text.size();
            if (text_.bytes > max_workbook_text.bytes) {
                throw workbook_too_large();
            }
            put_cell(row, column - 1, text);
        }
        return row;
    }

    std::map<std::string, std::string> parts_;
    std::vector<std::string> strings_;
    std::vector<std::size_t> widths_;  // By style: the digits to which it fills a number with zeros.
    ByteSize text_;
};

}  // namespace

std::vector<Worksheet> read_workbook(std::string_view bytes, std::size_t max_rows) {
    return Workbook{bytes}.sheets(max_rows);
}

}  // namespace gavel::contest
