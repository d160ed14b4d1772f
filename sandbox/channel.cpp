#include "sandbox/channel.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

struct Packet {
    Packet(std::string& bytes, std::size_t descriptors) : data{bytes.data(), bytes.size()} {
        header.msg_iov = &data;
        header.msg_iovlen = 1;
        header.msg_control = control.data();
        header.msg_controllen = descriptors == 0 ? 0 : CMSG_SPACE(descriptors * sizeof(int));
    }

    iovec data;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(max_descriptors * sizeof(int))> control{};
    msghdr header{};
};

bool peer_is_gone() {
    return errno == EPIPE || errno == ECONNRESET;
}

}  // namespace

bool Channel::send_packet(std::string& bytes, std::span<const Fd> descriptors) {
    if (descriptors.size() > max_descriptors) {
        throw Failure{"too many files for one sandbox run"};
    }
    Packet packet{bytes, descriptors.size()};
    if (cmsghdr* rights = CMSG_FIRSTHDR(&packet.header)) {
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        rights->cmsg_len = CMSG_LEN(descriptors.size() * sizeof(int));
        for (std::size_t i = 0; i < descriptors.size(); ++i) {
            const int descriptor = descriptors[i].get();
            std::memcpy(CMSG_DATA(rights) + i * sizeof descriptor, &descriptor, sizeof descriptor);
        }
    }
    const auto sent = TEMP_FAILURE_RETRY(::sendmsg(socket_.get(), &packet.header, MSG_NOSIGNAL));
    if (sent < 0 && !peer_is_gone()) {
        fail("send a sandbox message");
    }
    return sent >= 0;
}

std::string Channel::receive_packet(std::vector<Fd>* descriptors) {
    const auto size = TEMP_FAILURE_RETRY(::recv(socket_.get(), nullptr, 0, MSG_PEEK | MSG_TRUNC));
    if (size == 0 || (size < 0 && peer_is_gone())) {
        return {};
    }
    std::string bytes(must(size, "receive a sandbox message"), '\0');
    Packet packet{bytes, descriptors != nullptr ? max_descriptors : 0};
    if (TEMP_FAILURE_RETRY(::recvmsg(socket_.get(), &packet.header, MSG_CMSG_CLOEXEC)) != size) {
        return {};
    }
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&packet.header)) {
        for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
            int descriptor = -1;
            std::memcpy(&descriptor, CMSG_DATA(rights) + at, sizeof descriptor);
            descriptors->emplace_back(descriptor);
        }
    }
    if ((packet.header.msg_flags & MSG_CTRUNC) != 0) {
        throw Failure{"cannot receive a sandbox message: too many open files"};
    }
    return bytes;
}

}  // namespace gavel::sandbox
