// How a worker fetches, over HTTP, what a job names by hash.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "judge/model/hash.hpp"
#include "judge/remote/http_client.hpp"
#include "support/files.hpp"

namespace gavel::remote {

class ContentClient {
public:
    ContentClient(std::string server_url, const std::filesystem::path& ca_file, const std::string& ticket);
    ~ContentClient();

    // Throws ServerUnreachable also for a ticket that the server does not know, which says nothing about the job.
    // Throws, after the last chunk, when the bytes do not have that hash.
    void fetch(const Hash& hash, const ChunkSink& sink);
    [[nodiscard]] std::string fetch(const Hash& hash);
    // Throws ServerUnreachable unless a gavel server answers.
    void probe();

private:
    // Returns the status. Only the body of a success goes to the sink.
    int get(const Hash& hash, const ChunkSink& sink);
    [[noreturn]] void throw_unreachable(const std::string& cause) const;

    std::string url_;
    std::unique_ptr<httplib::Client> client_;
};

}  // namespace gavel::remote
