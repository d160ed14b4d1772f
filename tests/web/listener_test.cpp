#include "web/http/listener.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <future>
#include <thread>
#include <vector>

#include "support/fd.hpp"

namespace gavel::web::http {
namespace {

using testing::EndsWith;
using testing::StartsWith;

// /slow waits on the lane of jobs until it is released, and /upload answers with the size of its file.
class Listener : public testing::Test, public Application {
protected:
    Plan plan(const Request& request) override {
        return {.lane = request.path() == "/slow" ? Lane::jobs : Lane::pages,
                .body_limit = mib(8),
                .spool = request.path() == "/upload"};
    }

    std::optional<Response> screen(Request& request) override {
        if (request.query.has("stranger")) {
            return Response{.status = 403};
        }
        request.spool = std::make_shared<TemporaryDirectory>();
        return std::nullopt;
    }

    Response respond(Request& request) override {
        if (request.path() == "/slow") {
            released.wait();
        }
        const auto* file = request.upload("file");
        return {.body = file != nullptr ? std::to_string(std::filesystem::file_size(file->path)) : "done"};
    }

    Response refuse(Request& /*request*/, const BadRequest& reason) override { return {.status = reason.status}; }

    void SetUp() override {
        server = std::jthread{[this] {
            listen({.host = "127.0.0.1",
                    .on_listening = [this](std::uint16_t bound) { listening.set_value(bound); },
                    .on_overdue = [] {}},
                   *this);
        }};
        port = listening.get_future().get();
    }

    void TearDown() override { std::raise(SIGTERM); }

    [[nodiscard]] Fd send(std::string_view bytes) const {
        Fd socket{::socket(AF_INET, SOCK_STREAM, 0)};
        const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
        EXPECT_EQ(::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL), std::ssize(bytes));
        return socket;
    }

    static std::string reply(const Fd& socket) {
        std::array<char, 1024> bytes{};
        return {bytes.data(), static_cast<std::size_t>(
                                  std::max<ssize_t>(0, ::recv(socket.get(), bytes.data(), bytes.size(), MSG_WAITALL)))};
    }

    std::promise<void> release;
    std::shared_future<void> released = release.get_future();
    std::promise<std::uint16_t> listening;
    std::uint16_t port = 0;
    std::jthread server;
};

TEST_F(Listener, AFullLaneRefusesItsOwnWorkAndHoldsUpNoOther) {
    std::vector<Fd> slow(20);
    std::vector<pollfd> waiting;
    for (auto& socket : slow) {
        socket = send("GET /slow HTTP/1.0\r\n\r\n");
        waiting.push_back({.fd = socket.get(), .events = POLLIN});
    }
    ::poll(waiting.data(), waiting.size(), -1);
    const auto answered = std::ranges::max_element(waiting, {}, &pollfd::revents) - waiting.begin();
    EXPECT_THAT(reply(slow.at(answered)), StartsWith("HTTP/1.1 503"));
    EXPECT_THAT(reply(send("GET /quick HTTP/1.0\r\n\r\n")), EndsWith("done"));
    release.set_value();
    EXPECT_THAT(reply(slow.front()), EndsWith("done"));
}

TEST_F(Listener, SpoolsAnUploadOnlyAfterItIsScreened) {
    const auto body = "--b\r\nContent-Disposition: form-data; name=file; filename=a\r\n\r\n" +
                      std::string(3'000'000, 'x') + "\r\n--b--";
    const auto headers = fmt::format(
        " HTTP/1.0\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: {}\r\n\r\n", body.size());
    EXPECT_THAT(reply(send("POST /upload?stranger" + headers)), StartsWith("HTTP/1.1 403"));
    EXPECT_THAT(reply(send("POST /upload" + headers + body)), EndsWith("\r\n3000000"));
}

}  // namespace
}  // namespace gavel::web::http
