// Messages with descriptors over a packet socket. Both ends are the same executable, so plain values travel as bytes.
#pragma once

#include <cstring>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "sandbox/slot.hpp"
#include "support/fd.hpp"

namespace gavel::sandbox {

class Channel {
public:
    explicit Channel(Fd socket) : socket_{std::move(socket)} {}

    [[nodiscard]] int descriptor() const { return socket_.get(); }

    // False when the other end is gone.
    template <typename Message>
    bool send(Message message, std::span<const Fd> descriptors = {}) {
        std::string bytes;
        std::apply([&](const auto&... field) { (encode(bytes, field), ...); }, message.fields());
        return send_packet(bytes, descriptors);
    }

    // Empty when the other end is gone.
    template <typename Message>
    [[nodiscard]] std::optional<Message> receive(std::vector<Fd>* descriptors = nullptr) {
        const std::string packet = receive_packet(descriptors);
        if (packet.empty()) {
            return std::nullopt;
        }
        std::string_view bytes = packet;
        Message message;
        std::apply([&](auto&... field) { (decode(bytes, field), ...); }, message.fields());
        return message;
    }

private:
    template <typename Value>
    static void encode(std::string& bytes, const Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (std::is_same_v<Value, std::filesystem::path>) {
            encode(bytes, value.native());
        } else {
            encode(bytes, value.size());
            for (const auto& element : value) {
                encode(bytes, element);
            }
        }
    }

    template <typename Value>
    static Value decoded(std::string_view& bytes) {
        Value value{};
        decode(bytes, value);
        return value;
    }

    template <typename Value>
    static void decode(std::string_view& bytes, Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            if (bytes.size() < sizeof value) {
                throw Failure{"a message to or from the sandbox helper is cut short"};
            }
            bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
            bytes.remove_prefix(sizeof value);
        } else if constexpr (std::is_same_v<Value, std::filesystem::path>) {
            value = decoded<std::string>(bytes);
        } else {
            value.resize(decoded<std::size_t>(bytes));
            for (auto& element : value) {
                decode(bytes, element);
            }
        }
    }

    bool send_packet(std::string& bytes, std::span<const Fd> descriptors);
    std::string receive_packet(std::vector<Fd>* descriptors);

    Fd socket_;
};

// The kernel passes no more in one message.
inline constexpr std::size_t max_descriptors = 253;

}  // namespace gavel::sandbox
