#pragma once

namespace smelt::bench {

/// Times made-up functions of three sizes, up to 100,000 blocks, with their merges and without.
int time_graphs();

}  // namespace smelt::bench
