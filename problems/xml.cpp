#include "problems/xml.hpp"

#include <expat.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems {
namespace {

class XmlReader {
public:
    XmlReader(const Entry& file, const XmlStreaming& streaming) : file_{file}, streaming_{streaming} {
        if (!parser_) {
            throw std::bad_alloc{};
        }
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(parser_.get(), handler<&XmlReader::open, const char*, const char**>,
                              handler<&XmlReader::close, const char*>);
        XML_SetCharacterDataHandler(parser_.get(), handler<&XmlReader::append, const char*, int>);
        XML_SetStartDoctypeDeclHandler(parser_.get(),
                                       handler<&XmlReader::doctype, const char*, const char*, const char*, int>);
    }

    Element read() && {
        bool started = false;
        scan_file(file_.file(), [&](std::string_view piece) {
            // PHP, which writes most of these files, often lets a blank line slip out before the declaration.
            if (!std::exchange(started, true)) {
                piece.remove_prefix(std::min(piece.find_first_not_of(" \t\r\n"), piece.size()));
            }
            feed(piece, false);
            return true;
        });
        feed({}, true);
        return std::move(open_.front().children.front());
    }

private:
    // An exception must not unwind through expat.
    template <auto Member, typename... Args>
    static void handler(void* data, Args... args) {
        auto& self = *static_cast<XmlReader*>(data);
        self.unreported_ = 0;
        try {
            if (!self.failure_) {
                (self.*Member)(args...);
            }
        } catch (...) {
            self.failure_ = std::current_exception();
            XML_StopParser(self.parser_.get(), XML_FALSE);
        }
    }

    [[noreturn]] void fail(const Message& cause) const {
        throw bad_input("{0}, line {1}: {2}", file_.where(), XML_GetCurrentLineNumber(parser_.get()), cause);
    }

    void feed(std::string_view piece, bool last) {
        unreported_ += piece.size();
        const auto status = XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), last ? 1 : 0);
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        if (status != XML_STATUS_OK) {
            const XML_Error error = XML_GetErrorCode(parser_.get());
            fail(error == XML_ERROR_UNKNOWN_ENCODING ? say("this encoding is not supported: save the file as UTF-8")
                                                     : say("not valid XML: {0}", XML_ErrorString(error)));
        }
        // Expat keeps a tag or a comment in memory until it ends.
        if (unreported_ > limits::settings_size.bytes) {
            fail(say("a tag or comment is longer than {0} MiB", limits::settings_size.in_mib()));
        }
    }

    void hold(std::size_t bytes) {
        held_ += bytes;
        if (held_ > limits::text_size.bytes) {
            fail(say("more than {0} MiB of text besides tests and pictures", limits::text_size.in_mib()));
        }
    }

    void doctype(const char* /*name*/, const char* /*system_id*/, const char* /*public_id*/, int has_declarations) {
        if (has_declarations != 0) {
            fail(say("declarations inside <!DOCTYPE> are not supported"));
        }
    }

    void open(const char* name, const char** attributes) {
        if (bulk_) {
            fail(say("<{0}> must hold only text", open_.back().name));
        }
        if (open_.size() > limits::folder_depth) {
            fail(say("elements are nested more than {0} deep", limits::folder_depth));
        }
        Element& element = open_.emplace_back(Element{.name = name});
        hold(sizeof(Element) + element.name.size());
        for (; *attributes != nullptr; attributes += 2) {
            const auto& [key, value] = *element.attributes.emplace(attributes[0], attributes[1]).first;
            hold(2 * sizeof(std::string) + key.size() + value.size());
        }
        if (streaming_.bulky.contains(element.name)) {
            bulk_.emplace(file_.workspace());
        }
    }

    void append(const char* text, int length) {
        const std::string_view piece{text, static_cast<std::size_t>(length)};
        if (bulk_) {
            bulk_->write(piece);
        } else if (!is_root(open_.size())) {
            hold(piece.size());
            open_.back().text += piece;
        }
    }

    void close(const char* /*name*/) {
        Element element = std::move(open_.back());
        open_.pop_back();
        if (bulk_) {
            element.file = bulk_->close();
            bulk_.reset();
        }
        if (streaming_.take && is_root(open_.size())) {
            streaming_.take(element);
            held_ = 0;
        } else {
            open_.back().children.push_back(std::move(element));
        }
    }

    static bool is_root(std::size_t open_count) { return open_count == 2; }

    const Entry& file_;
    const XmlStreaming& streaming_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::vector<Element> open_{1};  // The document, then the root, and so on down.
    std::optional<StagedFile> bulk_;
    std::size_t held_ = 0;
    std::size_t unreported_ = 0;
    std::exception_ptr failure_;
};

}  // namespace

const Element& Element::operator[](std::string_view child) const {
    static const Element none;
    const auto found = std::ranges::find(children, child, &Element::name);
    return found == children.end() ? none : *found;
}

std::string Element::attribute(std::string_view key) const {
    const auto found = attributes.find(key);
    return found == attributes.end() ? "" : found->second;
}

std::vector<const Element*> Element::all(std::string_view child) const {
    std::vector<const Element*> found;
    for (const Element& element : children) {
        if (element.name == child) {
            found.push_back(&element);
        }
    }
    return found;
}

Element read_xml(const Entry& file, const XmlStreaming& streaming) {
    return XmlReader{file, streaming}.read();
}

}  // namespace gavel::problems
