#include "web/http/body_reader.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace gavel::web::http {
namespace {

std::string part(std::string_view about, const std::string& bytes) {
    return "--edge\r\nContent-Disposition: form-data; " + std::string{about} + "\r\n\r\n" + bytes + "\r\n";
}

Request read_multipart(std::string_view body, std::size_t piece_size = 4096, bool spool = false) {
    Request request{.headers = {{"content-type", "multipart/form-data; boundary=edge"}},
                    .spool = spool ? std::make_shared<TemporaryDirectory>() : nullptr};
    BodyReader reader{request, spool};
    for (std::size_t at = 0; at < body.size(); at += piece_size) {
        reader.feed(body.substr(at, piece_size));
    }
    reader.finish();
    return request;
}

RC_GTEST_PROP(Multipart, KeepsEveryByteHoweverTheBodyIsCut, ()) {
    const auto pieces = *rc::gen::container<std::vector<std::string>>(rc::gen::oneOf(
        rc::gen::element<std::string>("\r\n", "\r", "--", "\r\n--edg", "\r\n\r\n"), rc::gen::arbitrary<std::string>()));
    std::string bytes;
    for (const auto& piece : pieces) {
        bytes += piece;
    }
    RC_PRE(bytes.find("\r\n--edge") == std::string::npos);
    const auto body = part("name=text", bytes) + part("name=file; filename=a.cpp", bytes) + "--edge--\r\n";

    const auto request = read_multipart(body, *rc::gen::inRange<std::size_t>(1, 40));

    RC_ASSERT(request.field("text") == bytes);
    RC_ASSERT(request.upload("file")->bytes == bytes);
}

TEST(Multipart, AFileInputLeftEmptyIsNoUpload) {
    const auto request = read_multipart(part(R"(name="none"; filename="")", "") +
                                        part(R"(name="empty"; filename="a.in")", "") + "--edge--");
    EXPECT_EQ(request.upload("none"), nullptr);
    EXPECT_EQ(request.upload("empty")->filename, "a.in");
    EXPECT_EQ(request.form.size(), 0);
}

TEST(Multipart, SpoolsFilesUnderNamesOfItsOwn) {
    auto request = read_multipart(
        part("name=a", "1") + part("name=f; filename=../../x", "one") + part("name=f; filename=y", "two") + "--edge--",
        5, true);
    ASSERT_EQ(request.uploads.size(), 2);
    const auto path = request.uploads[0].path;
    EXPECT_EQ(path.parent_path(), request.spool->path());
    EXPECT_EQ(read_file(path), "one");
    EXPECT_EQ(read_file(request.uploads[1].path), "two");
    EXPECT_EQ(request.uploads[0].bytes, "");
    EXPECT_EQ(request.field("a"), "1");
    request = {};
    EXPECT_FALSE(std::filesystem::exists(path));
}

TEST(Multipart, RefusesMalformedBodies) {
    for (const auto& body :
         {std::string{}, part("name=a", "cut off"), std::string{"--edge\r\nOther: 1\r\n\r\n\r\n--edge--"},
          part("name=" + std::string(9000, 'x'), "") + "--edge--"}) {
        EXPECT_THROW(read_multipart(body), BadRequest) << body.substr(0, 60);
    }
    Request no_boundary{.headers = {{"content-type", "multipart/form-data"}}};
    EXPECT_THROW(BodyReader{no_boundary}, BadRequest);
}

TEST(Multipart, BoundsWhatASpooledRequestKeepsInMemory) {
    const auto body = part("name=a", std::string(max_unspooled_size.bytes, 'x')) + "--edge--";
    EXPECT_THROW(read_multipart(body, 1 << 20, true), BadRequest);
}

}  // namespace
}  // namespace gavel::web::http
