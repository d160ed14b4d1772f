#include "sandbox/helper/typist.hpp"

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <climits>
#include <tuple>
#include <utility>

#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

// Each piece costs two switches of process, so after these the rest comes in whole lines.
constexpr std::size_t most_single_words = 10'000;

}  // namespace

Typist::Typist(Streams& streams, const Filter& waits_for_input)
    : input_{read_text(streams[0])}, screen_{must(::fcntl(streams[1].get(), F_DUPFD_CLOEXEC, 3), "share the output")} {
    Pipe pipe = make_pipe();
    // Opened again as /dev/stdin, it would be waited on unnoticed.
    must(::fchmod(pipe.reader.get(), 0), "protect the typed input");
    must(::fcntl(pipe.writer.get(), F_SETFL, O_NONBLOCK), "unblock the typed input");
    streams[0] = std::move(pipe.reader);
    keyboard_ = std::move(pipe.writer);
    const sock_fprog program{static_cast<unsigned short>(waits_for_input.size()),
                             const_cast<sock_filter*>(waits_for_input.data())};
    reads_ = Fd{static_cast<int>(
        must(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program),
             "watch the reads of a run"))};
}

// Nothing here can fail but by the doing of the process, which may have ended or closed its streams.
void Typist::serve_read() {
    seccomp_notif held{};
    if (::ioctl(reads_.get(), SECCOMP_IOCTL_NOTIF_RECV, &held) < 0) {
        return;
    }
    if (int untaken = 0; keyboard_ && ::ioctl(keyboard_.get(), FIONREAD, &untaken) == 0 && untaken == 0) {
        type_piece();
    }
    seccomp_notif_resp release{.id = held.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    ::ioctl(reads_.get(), SECCOMP_IOCTL_NOTIF_SEND, &release);
}

// A word with the blanks around it, and no more than the rest of its line.
std::string_view Typist::take_piece() {
    std::string_view piece = std::string_view{input_}.substr(typed_, PIPE_BUF);
    piece = piece.substr(0, std::min(piece.find('\n'), piece.size()) + 1);
    if (++pieces_ <= most_single_words) {
        constexpr std::string_view blanks = " \t\r\n";
        const std::size_t end_of_word = piece.find_first_of(blanks, piece.find_first_not_of(blanks));
        piece = piece.substr(0, piece.find_first_not_of(blanks, end_of_word));
    }
    typed_ += piece.size();
    return piece;
}

void Typist::type_piece() {
    const std::string_view piece = take_piece();
    const std::string echo = echo_begin + std::string{piece} + echo_end;
    std::ignore = ::write(screen_.get(), echo.data(), echo.size());
    if (piece.empty()) {
        keyboard_.reset();
    } else {
        std::ignore = ::write(keyboard_.get(), piece.data(), piece.size());
    }
}

}  // namespace gavel::sandbox
