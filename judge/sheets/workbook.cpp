#include "judge/sheets/workbook.hpp"

#include <algorithm>
#include <map>

#include "judge/sheets/number_format.hpp"
#include "support/archive.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "support/xml.hpp"

namespace gavel::sheets {
namespace {

// Of the XML in the file, and again of the text in its cells, which may all name one long string.
constexpr ByteSize max_workbook_text = mib(64);

Refused workbook_too_large() {
    return bad_input("The workbook holds more than {0} MB of text.", max_workbook_text.in_mib());
}

// Both count from 1, and are 0 where the address lacks them.
struct CellPlace {
    std::size_t column = 0;
    std::size_t line = 0;
};

CellPlace place_of(std::string_view address) {
    const std::size_t letters = std::min(address.find_first_of("0123456789"), address.size());
    CellPlace place{.line = parse_number<std::size_t>(address.substr(letters)).value_or(0)};
    for (const char letter : address.substr(0, letters)) {
        place.column = (place.column * 26) + (static_cast<unsigned char>(letter) % 32);
    }
    return place;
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
                } else if (element.name == "mergeCell") {
                    fill_merged(sheet.rows, element.attribute("ref"));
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
        constexpr std::size_t longest_code = 255;  // Excel's own limit.
        const Element styles = parse("xl/styles.xml");
        // The other built-in formats are dates, percentages and the like.
        std::map<std::string, std::string> codes{
            {"", "General"}, {"0", "General"}, {"1", "0"}, {"2", "0.00"}, {"49", "@"}};
        for (const Element& format : styles["numFmts"].children) {
            codes[format.attribute("numFmtId")] = format.attribute("formatCode").substr(0, longest_code);
        }
        for (const Element& style : styles["cellXfs"].children) {
            formats_.push_back(codes[style.attribute("numFmtId")]);
        }
    }

    // Empty for an error, a formula that was saved without its value, and a format that cannot be followed.
    [[nodiscard]] std::optional<std::string> shown(const Element& cell) const {
        const std::string type = cell.attribute("t");
        const std::string& value = cell["v"].text;
        const auto style = parse_number<std::size_t>(cell.attribute("s")).value_or(0);
        const std::string format = style < formats_.size() ? formats_[style] : "General";
        if (type == "s") {
            const auto index = parse_number<std::size_t>(value).value_or(strings_.size());
            return formatted_text(index < strings_.size() ? strings_[index] : "", format);
        }
        if (type == "inlineStr" || type == "str") {
            return formatted_text(type == "str" ? value : text_of(cell["is"]), format);
        }
        if (value.empty()) {
            return cell["f"] ? std::nullopt : std::optional{value};
        }
        if (type == "b") {
            return value == "0" ? "FALSE" : "TRUE";
        }
        const auto number = type.empty() || type == "n" ? number_in(value) : std::nullopt;
        return number ? formatted_number(*number, format) : std::nullopt;
    }

    void put(SheetRow& row, std::size_t column, std::string_view text) {
        text_.bytes += text.size() + 1;
        if (text_.bytes > max_workbook_text.bytes) {
            throw workbook_too_large();
        }
        put_cell(row, column, text);
    }

    // A merged cell belongs to every row that it reaches. `range` is such as C2:C4.
    void fill_merged(std::vector<SheetRow>& rows, std::string_view range) {
        const auto [column, first_line] = place_of(take_until(range, ":"));
        const std::size_t last_line = place_of(range).line;
        auto row = std::ranges::lower_bound(rows, first_line, {}, &SheetRow::line);
        if (row == rows.end() || row->line != first_line || column - 1 >= row->cells.size()) {
            return;
        }
        const std::string text = row->cells[column - 1];
        for (++row; row != rows.end() && row->line <= last_line; ++row) {
            put(*row, column - 1, text);
        }
    }

    SheetRow row_of(const Element& element, std::size_t line) {
        SheetRow row{.line = line};
        std::size_t column = 0;  // From 1.
        for (const Element* cell : element.all("c")) {
            const std::size_t named = place_of(cell->attribute("r")).column;
            column = named == 0 ? column + 1 : named;
            const auto text = shown(*cell);
            if (!text) {
                row.unreadable.push_back(column - 1);
            }
            put(row, column - 1, text.value_or("?"));
        }
        return row;
    }

    std::map<std::string, std::string> parts_;
    std::vector<std::string> strings_;
    std::vector<std::string> formats_;  // By style.
    ByteSize text_;
};

}  // namespace

std::vector<Worksheet> read_workbook(std::string_view bytes, std::size_t max_rows) {
    return Workbook{bytes}.sheets(max_rows);
}

}  // namespace gavel::sheets
