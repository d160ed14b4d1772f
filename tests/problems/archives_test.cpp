// An archive gives all of its files unchanged, or is refused.
#include <zlib.h>

#include "tests/problems/fixture.hpp"

namespace gavel::tests {
namespace {

using testing::HasSubstr;

std::string in_bytes(std::uint64_t number, int count) {
    std::string bytes;
    for (int i = 0; i < count; ++i) {
        bytes += static_cast<char>(number >> (8 * i));
    }
    return bytes;
}

std::string checksum_of(const std::string& bytes, int count = 4) {
    return in_bytes(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()), count);
}

std::string counted_bytes(const std::string& bytes) {
    return in_bytes(bytes.size(), 1) + bytes;
}

std::string rar5_block(const std::string& fields) {
    return checksum_of(counted_bytes(fields)) + counted_bytes(fields);
}

std::string rar5_start(char flags) {
    return std::string{"Rar!\x1a\x07\x01\x00", 8} + rar5_block({1, 0, flags});
}

std::string rar5_file(const std::string& name, const std::string& data) {
    const auto size = static_cast<char>(data.size());
    return rar5_block(std::string{2, 2, size, 4, size, 32} + checksum_of(data) + std::string{0, 0} +
                      counted_bytes(name)) +
           data;
}

std::string rar4_block(char type, unsigned flags, const std::string& fields) {
    const std::string header = type + in_bytes(flags, 2) + in_bytes(fields.size() + 7, 2) + fields;
    return checksum_of(header, 2) + header;
}

std::string rar4_start(unsigned flags) {
    return std::string{"Rar!\x1a\x07\x00", 7} + rar4_block(0x73, flags, std::string(6, '\0'));
}

std::string rar4_file(const std::string& name, const std::string& data) {
    const std::string size = in_bytes(data.size(), 4);
    return rar4_block(0x74, 0x8000,
                      size + size + '\3' + checksum_of(data) + in_bytes(0, 4) + std::string{29, 0x30} +
                          in_bytes(name.size(), 2) + in_bytes(0100644, 4) + name) +
           data;
}

}  // namespace

TEST_F(Packages, RefusesPartOfARar) {
    const auto rar = [&](const std::string& bytes) { return folder({{"a.rar", bytes}}) / "a.rar"; };
    const std::string files5 = rar5_file("1.in", "1\n") + rar5_file("1.out", "2\n");
    const std::string files4 = rar4_file("1.in", "1\n") + rar4_file("1.out", "2\n");
    const std::string end5 = rar5_block({5, 0, 0});
    const std::string end4 = rar4_block(0x7b, 0x4000, "");
    for (const std::string& whole : {rar5_start(0) + files5 + end5, rar4_start(0) + files4 + end4}) {
        EXPECT_EQ(contents(*read(rar(whole)).tests.at(0).answer), "2\n");
        for (std::size_t cut = 1; cut < 12; ++cut) {
            EXPECT_THAT(refusal(rar(whole.substr(0, whole.size() - cut))), HasSubstr("a.rar")) << cut;
        }
    }
    EXPECT_THAT(refusal(rar(rar5_start(1) + files5 + end5)), HasSubstr("one volume of several"));
    EXPECT_THAT(refusal(rar(rar4_start(1) + files4 + end4)), HasSubstr("one volume of several"));

    const std::string reference = counted_bytes(std::string{5, 5, 0} + counted_bytes("1.out"));
    const std::string copy = rar5_block(std::string{2, 3, static_cast<char>(reference.size()), 0, 0, 2, 32, 0, 0} +
                                        counted_bytes("2.out") + reference);
    EXPECT_THAT(refusal(rar(rar5_start(0) + files5 + rar5_file("2.in", "01\n") + copy + end5)),
                HasSubstr("all of 2.out"));
}

TEST_F(Packages, RefusesPartOfATar) {
    constexpr std::size_t member = 1024;
    const std::string whole = contents(zip({{"1.in", "1"}, {"1.out", "2"}, {"2.in", "3"}, {"2.out", "4"}}, "a.tar"));
    EXPECT_EQ(read(folder({{"a.tar", whole}}) / "a.tar").tests.size(), 2U);
    EXPECT_THAT(refusal(folder({{"a.tar", whole.substr(0, 2 * member)}}) / "a.tar"), HasSubstr("cut short"));
}

TEST_F(Packages, NeverReadsADamagedArchiveAsAnotherProblem) {
    std::string noise;
    for (unsigned seed = 1; noise.size() < 600;) {
        seed = seed * 1103515245 + 12345;
        noise += std::to_string(seed) + "\n";
    }
    for (const std::string name : {"a.tar.gz", "a.tar.bz2", "a.tar.xz", "a.zip", "a.7z"}) {
        const std::string whole = contents(zip({{"1.in", "1\n"}, {"1.out", noise}}, name));
        int refused = 0;
        for (std::size_t at = 0; at < std::min<std::size_t>(whole.size(), 700); at += 23) {
            std::string bytes = whole;
            bytes[at] = static_cast<char>(bytes[at] ^ 4);
            const auto reading = unless_refused([&] { return read_all(folder({{name, bytes}}) / name); });
            refused += reading ? 0 : 1;
            EXPECT_TRUE(!reading || contents(*reading->packages.at(0).tests.at(0).answer) == noise)
                << name << " at " << at;
        }
        EXPECT_GT(refused, 0) << name;
    }
}

}  // namespace gavel::tests
