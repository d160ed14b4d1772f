#include "support/xml.hpp"

#include <expat.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "support/byte_size.hpp"
#include "support/refusal.hpp"

namespace gavel {
namespace {

constexpr ByteSize longest_tag = mib(1);
constexpr ByteSize most_held = mib(16);
constexpr std::size_t deepest_element = 32;

std::string without_prefix(std::string_view name) {
    return std::string{name.substr(name.find(':') + 1)};
}

class XmlReader {
public:
    XmlReader(const std::string& where, const XmlStreaming& streaming) : where_{where}, streaming_{streaming} {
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

    Element read(const std::function<void(const ChunkSink&)>& produce) && {
        bool started = false;
        produce([&](std::string_view piece) {
            // PHP, which writes most of these files, often lets a blank line slip out before the declaration.
            if (!std::exchange(started, true)) {
                piece.remove_prefix(std::min(piece.find_first_not_of(" \t\r\n"), piece.size()));
            }
            feed(piece, false);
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
        throw bad_input("{0}, line {1}: {2}", where_, XML_GetCurrentLineNumber(parser_.get()), cause);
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
        if (unreported_ > longest_tag.bytes) {
            fail(say("a tag or comment is longer than {0} MB", longest_tag.in_mib()));
        }
    }

    void hold(std::size_t bytes) {
        held_ += bytes;
        if (held_ > most_held.bytes) {
            fail(say("more than {0} MB of text besides tests and pictures", most_held.in_mib()));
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
        if (open_.size() > deepest_element) {
            fail(say("elements are nested more than {0} deep", deepest_element));
        }
        Element& element = open_.emplace_back(Element{.name = without_prefix(name)});
        hold(sizeof(Element) + element.name.size());
        for (; *attributes != nullptr; attributes += 2) {
            const auto& [key, value] = *element.attributes.emplace(without_prefix(attributes[0]), attributes[1]).first;
            hold(2 * sizeof(std::string) + key.size() + value.size());
        }
        if (streaming_.divert) {
            bulk_ = streaming_.divert(element.name);
        }
    }

    void append(const char* text, int length) {
        const std::string_view piece{text, static_cast<std::size_t>(length)};
        if (bulk_) {
            bulk_->write(piece);
        } else if (open_.size() > streaming_.take_depth + 1) {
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
        if (streaming_.take && open_.size() == streaming_.take_depth + 1) {
            streaming_.take(element);
            held_ = 0;
        } else {
            open_.back().children.push_back(std::move(element));
        }
    }

    const std::string& where_;
    const XmlStreaming& streaming_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::vector<Element> open_{1};  // The document, then the root, and so on down.
    std::optional<XmlDiversion> bulk_;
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

Element parse_xml(const std::string& where, const std::function<void(const ChunkSink&)>& produce,
                  const XmlStreaming& streaming) {
    return XmlReader{where, streaming}.read(produce);
}

}  // namespace gavel
