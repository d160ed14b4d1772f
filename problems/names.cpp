#include "problems/names.hpp"

#include <boost/crc.hpp>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <set>

#include "problems/limits.hpp"

namespace gavel::problems {

void check_words(const std::vector<std::string>& words, std::string_view where) {
    std::string all;
    for (const std::string& word : words) {
        all += word;
    }
    if (words.size() > limits::list_length || all.size() > limits::value_length || !is_printable(all)) {
        throw bad_input("{0} must be at most {1} words of plain text, in {2} bytes", where, limits::list_length,
                        limits::value_length);
    }
}

std::string language_of(std::string_view utf8) {
    // The first bytes of U+4000 to U+9FFF.
    return utf8.find_first_of("\xe4\xe5\xe6\xe7\xe8\xe9") == std::string_view::npos ? "en" : "zh-CN";
}

std::optional<std::string> language_code(const std::string& name) {
    static const std::map<std::string, std::string> codes{
        {"arabic", "ar"},  {"chinese", "zh-CN"}, {"dutch", "nl"},      {"english", "en"},    {"french", "fr"},
        {"german", "de"},  {"italian", "it"},    {"japanese", "ja"},   {"kazakh", "kk"},     {"korean", "ko"},
        {"persian", "fa"}, {"polish", "pl"},     {"portuguese", "pt"}, {"romanian", "ro"},   {"russian", "ru"},
        {"spanish", "es"}, {"turkish", "tr"},    {"ukrainian", "uk"},  {"vietnamese", "vi"}, {"uzbek", "uz"}};
    const auto found = codes.find(name);
    return found == codes.end() ? std::nullopt : std::optional{found->second};
}

std::optional<std::string> language_of_source(std::string_view file_name) {
    static const std::map<std::string, std::string> codes{{".c", "c"},       {".cc", "cpp"},     {".cpp", "cpp"},
                                                          {".cxx", "cpp"},   {".py", "python3"}, {".java", "java"},
                                                          {".rs", "rust"},   {".pas", "pascal"}, {".go", "go"},
                                                          {".kt", "kotlin"}, {".cs", "csharp"},  {".js", "javascript"}};
    const auto found = codes.find(extension_of(file_name));
    return found == codes.end() ? std::nullopt : std::optional{found->second};
}

std::string programming_language_named(std::string_view name) {
    static const std::map<std::string, std::string> codes{{"c++", "cpp"}, {"python", "python3"}, {"c#", "csharp"}};
    const std::string lower = lower_case(replaced(name, ",", ""));
    return codes.contains(lower) ? codes.at(lower) : language_of_source("a." + lower).value_or(lower);
}

std::string padded(std::size_t number, std::size_t largest) {
    return fmt::format("{:0{}}", number, std::to_string(largest).size());
}

std::string id_from(std::string_view name) {
    constexpr std::size_t checksum_length = 9;
    std::string id;
    bool lossy = false;
    for (const char c : lower_case(name)) {
        const auto byte = static_cast<unsigned char>(c);
        lossy = lossy || byte > 0x7f;
        if (std::isalnum(byte) != 0 || (c == '_' && !id.empty())) {
            id += c;
        } else if (!id.empty() && id.back() != '-') {
            id += '-';
        }
    }
    lossy = lossy || id.empty() || id.size() > limits::id_length;
    if (lossy) {
        id.resize(std::min(id.size(), limits::id_length - checksum_length));
    }
    if (id.ends_with('-')) {
        id.pop_back();
    }
    if (!lossy) {
        return id;
    }
    boost::crc_32_type checksum;
    checksum.process_bytes(name.data(), name.size());
    return fmt::format("{}-{:08x}", id.empty() ? "p" : id, checksum.checksum());
}

bool is_generic_name(std::string_view name) {
    static const std::set<std::string> generic{"new folder",
                                               "untitled folder",
                                               "untitled",
                                               "folder",
                                               "archive",
                                               "files",
                                               "tmp",
                                               "temp",
                                               "export",
                                               "download",
                                               "upload",
                                               "package",
                                               "problem",
                                               "task",
                                               "data",
                                               "test",
                                               "tests",
                                               "testdata",
                                               "test data",
                                               "testcase",
                                               "testcases",
                                               "test cases",
                                               "cases",
                                               "新建文件夹",
                                               "未命名文件夹",
                                               "新增資料夾",
                                               "新資料夾",
                                               "未命名檔案夾",
                                               "归档",
                                               "封存",
                                               "数据",
                                               "测试数据",
                                               "測資",
                                               "測試資料",
                                               "题目",
                                               "題目",
                                               "新しいフォルダー",
                                               "新しいフォルダ",
                                               "名称未設定フォルダ",
                                               "새 폴더",
                                               "Новая папка",
                                               "Нова папка",
                                               "neuer ordner",
                                               "nouveau dossier",
                                               "nueva carpeta",
                                               "nova pasta",
                                               "nuova cartella",
                                               "nieuwe map",
                                               "nowy folder",
                                               "ny mapp",
                                               "yeni klasör",
                                               "thư mục mới"};
    // Copies are called "New folder (2)", "untitled folder 2" or "New folder - Copy".
    std::string plain = replaced(replaced(lower_case(name), "_", " "), "-", " ");
    for (const std::string_view copy : {"(", "（", " copy", " 副本", " 複製"}) {
        plain = plain.substr(0, plain.find(copy));
    }
    if (plain.starts_with("untitled") || plain.starts_with("未命名")) {
        plain.resize(plain.find_last_not_of("0123456789") + 1);
    }
    return generic.contains(std::string{trimmed(plain)});
}

Message some_of(const std::vector<std::string>& names) {
    std::vector<Message> quoted;
    std::ranges::transform(names, std::back_inserter(quoted), as_message<std::string>);
    return first_few(quoted, ", ");
}

}  // namespace gavel::problems
