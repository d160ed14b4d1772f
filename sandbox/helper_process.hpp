// The judge's end of a helper process.
#pragma once

#include <memory>
#include <vector>

#include "sandbox/channel.hpp"
#include "sandbox/identity.hpp"
#include "sandbox/protocol.hpp"
#include "sandbox/slot.hpp"

namespace gavel::sandbox {

class HelperProcess {
public:
    // Returns when the helper is ready for jobs. Throws Failure.
    explicit HelperProcess(const Setup& setup);
    // Hangs up, which ends any run, and waits for the helper to clean up.
    ~HelperProcess();

    [[nodiscard]] Channel& channel() { return channel_; }
    [[nodiscard]] Identity identity() const { return identity_; }

    // Throws the Failure that it reports, or HelperDied.
    Report receive_report(std::vector<Fd>* products = nullptr);

private:
    struct Child;

    void await_step();

    Identity identity_ = choose_identity();
    Channel channel_{Fd{}};
    std::unique_ptr<Child> child_;
};

}  // namespace gavel::sandbox
