// What a program calls once plugin.cpp has marked it. It writes the recording that
// judge/explain/record/recording_format.hpp describes, and needs AddressSanitizer.

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/time.h>

#include <csignal>
#include <cstdarg>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <set>
#include <utility>

#include "variables.hpp"

namespace {

constexpr std::size_t most_inner_calls = 5;
constexpr std::size_t most_unset_uses = 8;

long setting(const char* name, long otherwise = 0) {
    const char* value = std::getenv(name);
    return value == nullptr ? otherwise : std::atol(value);
}

// Statements that run together, on one line.
struct Site {
    const char* file = nullptr;
    long line = 0;
    bool acts = false;
    long count = 0;
    // At its latest pass:
    long time = 0;
    long step = -1;
    std::size_t depth = 0;
    bool read_failed = false;
    bool used_unset = false;

    [[nodiscard]] std::string words() const { return std::string{file} + '\t' + std::to_string(line); }
};

enum class Read { none, scan, stdio, stream };

long input_position() {
    const long position = std::max(std::ftell(stdin), 0L);
    // Without sync_with_stdio, it has a buffer of its own.
    auto* own = dynamic_cast<std::filebuf*>(std::cin.rdbuf());
    return own == nullptr ? position : std::clamp<long>(own->pubseekoff(0, std::ios::cur), 0, position);
}

class Recorder {
public:
    Recorder() {
        if (most_steps_ > 0) {  // Only a file can tell how much has been printed.
            real_output_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
            output_ = fileno(std::tmpfile());
            dup2(output_, STDOUT_FILENO);
        }
    }

    // A solution's steps are counted by the million, so the common case is kept short.
    void pass(const char* file, long line, std::size_t number, bool acts) {
        Site& site = file == latest_file_ && number < latest_sites_->size() && (*latest_sites_)[number] != nullptr
                         ? *(*latest_sites_)[number]
                         : find_site(file, line, number, acts);
        if (most_steps_ > 0 || read_ != Read::none || must_stop) {
            end_step_before(site);
        }
        ++site.count;
        site.time = ++time_;
        site.step = step_;
        site.depth = calls.size();
        calls.back().at = &site;
    }

    void end_step(bool is_last = false) {
        end_read();
        if (calls.back().at != nullptr) {
            if (most_steps_ > 0) {
                write_step(is_last);
            }
            ++step_;
        }
        calls.back().drop_ended();
        if (must_stop && !is_last) {
            stop();
        }
    }

    void leave() {
        end_step(calls.size() == 2);
        calls.pop_back();
    }

    [[nodiscard]] bool keeps_every_step() const { return step_ < most_steps_ && written_ < most_bytes_; }

    // Past the first steps that is worth its time only for the last one, which runs once.
    [[nodiscard]] bool may_show_ended() const {
        return keeps_every_step() || (most_steps_ > 0 && site() != nullptr && site()->count == 1);
    }

    void begin_read(Read kind, bool checked) {
        end_read();
        read_ = kind;
        read_checked_ = checked;
    }

    void fail_read() {
        if (!any_read_failed_ && site() != nullptr) {
            write("failed\t" + site()->words() + '\t' + std::to_string(input_position()) + '\t' +
                  std::to_string(read_checked_) + '\n');
        }
        any_read_failed_ = true;
        if (site() != nullptr) {
            site()->read_failed = true;
        }
    }

    void use_unset(Address address, long size, bool in_text) {
        if (site() == nullptr || site()->used_unset || unset_variables_.size() == most_unset_uses) {
            return;
        }
        const Owner owner = owner_of(address, size);
        site()->used_unset = owner.variable == nullptr || unset_variables_.count(owner.variable->id) > 0;
        if (!site()->used_unset) {
            unset_variables_.insert(owner.variable->id);
            write("unset\t" + site()->words() + '\t' + owner.variable->name + '\t' + owner.name + '\t' +
                  std::to_string(owner.line) + '\t' + std::to_string(owner.allocated) + '\t' + std::to_string(in_text) +
                  '\n');
        }
    }

    // To see whether an unset variable matters, one is filled with another byte, and all others with zeros.
    [[nodiscard]] char filling_for(const char* name) const {
        return filled_ == nullptr ? unset_byte : std::strcmp(name, filled_) == 0 ? filling_ : 0;
    }

    [[noreturn]] void stop() {
        finish("stopped");
        _exit(1);
    }

    void finish(const std::string& ending) {
        if (std::exchange(finished_, true)) {
            return;
        }
        end_step(true);
        for (const auto& [file, sites] : sites_) {
            for (std::size_t number = 0; number < sites.size(); ++number) {
                if (sites[number] != nullptr && sites[number]->count > 0) {
                    const Site& site = *sites[number];
                    write("ran\t" + site.words() + '\t' + std::to_string(number) + '\t' +
                          std::to_string(site.acts ? site.count : 0) + '\n');
                    if (ending == "stopped" && site.time > time_ / 2) {
                        write("repeats\t" + site.words() + '\t' + std::to_string(site.depth) + '\t' +
                              std::to_string(site.read_failed) + '\n');
                    }
                }
            }
        }
        write("end\t" + ending + '\t' + std::to_string(input_position()) + '\n');
        std::fflush(file_);
        if (most_steps_ > 0) {
            output_position();
            off_t start = 0;
            while (start < most_bytes_ && sendfile(real_output_, output_, &start, most_bytes_) > 0) {
            }
            dup2(real_output_, STDOUT_FILENO);
        }
    }

    volatile std::sig_atomic_t must_stop = 0;

private:
    static Site* site() { return calls.back().at; }

    Site& find_site(const char* file, long line, std::size_t number, bool acts) {
        latest_file_ = file;
        latest_sites_ = &sites_[file];
        latest_sites_->resize(std::max(latest_sites_->size(), number + 1));
        Site*& site = (*latest_sites_)[number];
        if (site == nullptr) {
            site = new Site{file, line, acts};
        }
        return *site;
    }

    // A loop within one line takes a step for each round.
    void end_step_before(const Site& next) {
        if (site() == nullptr || site()->line != next.line || site()->file != next.file || next.step == step_) {
            end_step();
        }
    }

    void write(const std::string& text) { written_ += std::fwrite(text.data(), 1, text.size(), file_); }

    long output_position() const {
        std::cout.flush();
        std::fflush(nullptr);
        struct stat status{};
        return (*output_name_ != 0 ? stat(output_name_, &status) : fstat(output_, &status)) == 0 ? status.st_size : 0;
    }

    void end_read() {
        const Read kind = std::exchange(read_, Read::none);
        if ((kind == Read::stream && std::cin.fail()) || (kind == Read::stdio && feof_unlocked(stdin))) {
            fail_read();
        }
    }

    void write_step(bool is_last) {
        const long printed = output_position();
        must_stop = must_stop || printed > most_bytes_;
        const bool has_room = kept_ < 2 * most_steps_ && written_ < 2 * most_bytes_;
        if (!keeps_every_step() && !(has_room && printed > printed_) && !(is_last && (has_room || finished_))) {
            return;
        }
        printed_ = has_room ? printed : printed_;
        write("step\t" + calls.back().at->words() + '\t' + std::to_string(input_position()) + '\t' +
              std::to_string(printed_) + '\t' + std::to_string(step_ > latest_kept_ + 1) + '\n');
        for (std::size_t depth = 0; depth < calls.size(); ++depth) {
            if (depth <= 1 || depth + most_inner_calls >= calls.size()) {
                write(calls[depth].words(depth));
            }
        }
        latest_kept_ = step_;
        ++kept_;
    }

    const long most_steps_ = setting("GAVEL_STEPS");
    const long most_bytes_ = setting("GAVEL_BYTES");
    const char* const output_name_ = std::getenv("GAVEL_OUTPUT");  // Of the file to print to, or empty.
    const char* const filled_ = std::getenv("GAVEL_FILLED");
    const char filling_ = static_cast<char>(setting("GAVEL_FILLING"));
    std::FILE* const file_ = std::fopen("gavel-recording", "w");
    int real_output_ = -1;
    int output_ = -1;

    std::map<const char*, std::vector<Site*>> sites_;
    const char* latest_file_ = nullptr;
    std::vector<Site*>* latest_sites_ = nullptr;
    long time_ = 0;  // In passes of sites.
    long step_ = 0;

    long kept_ = 0;
    long latest_kept_ = -1;
    long written_ = 0;
    long printed_ = 0;

    Read read_ = Read::none;  // It has begun, and how it went is not known yet.
    bool read_checked_ = false;
    bool any_read_failed_ = false;
    std::set<long> unset_variables_;
    bool finished_ = false;
};

// Null unless this run is recorded, and in all threads but the first.
thread_local Recorder* recorder __attribute__((tls_model("initial-exec"))) = nullptr;

// The first tick stops the program at its next step. The second finds it stuck in the library.
void on_tick(int /*signal*/) {
    if (recorder != nullptr && std::exchange(recorder->must_stop, 1) != 0) {
        recorder->stop();
    }
}

void finish(const char* ending) {
    if (recorder != nullptr) {
        std::exchange(recorder, nullptr)->finish(ending);
    }
}

__attribute__((destructor)) void on_exit() {
    finish("exited");
}

const bool started = [] {
    if (std::getenv("GAVEL_STEPS") == nullptr) {
        return false;
    }
    recorder = new Recorder;
    __sanitizer_set_death_callback([] { finish("crashed"); });
    const long time_ms = setting("GAVEL_TIME_MS");
    const timeval tick{time_ms / 1000, time_ms % 1000 * 1000};
    const itimerval timer{tick, tick};
    struct sigaction action{};
    action.sa_handler = on_tick;
    action.sa_flags = SA_RESTART;
    return sigaction(SIGPROF, &action, nullptr) == 0 && setitimer(ITIMER_PROF, &timer, nullptr) == 0;
}();

// How many values a format of scanf stores.
int values_in(const char* format) {
    int count = 0;
    for (const char* at = format; (at = std::strchr(at, '%')) != nullptr && *++at != 0; ++at) {
        count += *at != '%' && *at != '*' && *at != 'n';
    }
    return count;
}

int scan(std::FILE* file, const char* format, std::va_list targets) {
    const int stored = std::vfscanf(file, format, targets);
    if (recorder != nullptr && file == stdin && std::max(stored, 0) < values_in(format)) {
        recorder->fail_read();
    }
    return stored;
}

void begin_read(Read kind, long checked) {
    if (recorder != nullptr) {
        recorder->begin_read(kind, checked != 0);
    }
}

}  // namespace

extern "C" {

void gavel_pass(const char* file, long line, long site, long acts) {
    if (recorder != nullptr) {
        recorder->pass(file, line, site, acts != 0);
    }
}

void gavel_enter(const char* function) {
    if (recorder != nullptr) {
        recorder->end_step();
        calls.push_back({function, {}});
    }
}

void gavel_leave() {
    if (recorder != nullptr && calls.size() > 1) {
        recorder->leave();
    }
}

void gavel_declare(long id, const char* name, long line, const char* type, Address address, long size, long element) {
    if (recorder != nullptr) {
        calls.back().declare({id, name, line, type, address, size, element, {}});
    }
}

void gavel_declare_unset(long id, const char* name, long line, const char* type, char* address, long size,
                         long element) {
    if (recorder != nullptr) {
        std::memset(address, recorder->filling_for(name), size);
        gavel_declare(id, name, line, type, address, size, element);
    }
}

// Each function declares those that it uses. An address tells them apart across files.
void gavel_declare_global(long, const char* name, long line, const char* type, Address address, long size,
                          long element) {
    if (recorder != nullptr) {
        calls.front().declare({reinterpret_cast<long>(address), name, line, type, address, size, element, {}});
    }
}

void gavel_forget(long id) {
    if (Variable* variable = recorder == nullptr ? nullptr : calls.back().find(id)) {
        variable->last_words = recorder->may_show_ended() ? variable->words() : "\n";
    }
}

void gavel_use(Address address, long size) {
    if (recorder != nullptr && is_unset(address, size)) {
        recorder->use_unset(address, size, false);
    }
}

void gavel_use_text(Address text) {
    for (; recorder != nullptr && text != nullptr && *text != 0 && !__asan_address_is_poisoned(text); ++text) {
        if (*text == unset_byte) {
            return recorder->use_unset(text, 1, true);
        }
    }
}

void gavel_begin_scan(long checked) {
    begin_read(Read::scan, checked);
}

void gavel_begin_stdio_read(long checked) {
    begin_read(Read::stdio, checked);
}

void gavel_begin_stream_read(long checked) {
    begin_read(Read::stream, checked);
}

int gavel_scanf(const char* format, ...) {
    std::va_list targets;
    va_start(targets, format);
    const int stored = scan(stdin, format, targets);
    va_end(targets);
    return stored;
}

int gavel_fscanf(std::FILE* file, const char* format, ...) {
    std::va_list targets;
    va_start(targets, format);
    const int stored = scan(file, format, targets);
    va_end(targets);
    return stored;
}
}
