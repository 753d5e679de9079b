package dev.abovo.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class LedgerTest {
    @Test
    void countsBlocksAndReferencesUntilTheirGrantCloses() {
        try (Ledger ledger = new Ledger(1 << 20)) {
            Grant grant = ledger.grant(10_000);
            Block block = grant.allocate(4096 - Mem.SLACK);
            assertThat(grant.tryRefer(5000, 0)).isTrue();
            assertThat(grant.tryRefer(1000, 0)).isFalse();
            assertThat(ledger.used()).isEqualTo(9096);
            block.close();
            block.close();
            assertThat(ledger.used()).isEqualTo(5000);
            grant.allocate(3 << 20);
            grant.close();
            assertThat(ledger.used()).isZero();
            assertThat(ledger.peak()).isGreaterThan(3 << 20);
        }
    }

    @Test
    void checkedAccessStopsAtTheSlackAndAtAFreedBlock() {
        try (Ledger ledger = new Ledger(0);
                Grant grant = ledger.grant(0)) {
            Block block = grant.allocate(100);
            Mem.putLong(block.end() + Mem.SLACK - 8, 7);
            assertThatThrownBy(() -> Mem.getLong(block.end() + Mem.SLACK - 7))
                    .isInstanceOf(IndexOutOfBoundsException.class);
            block.close();
            assertThatThrownBy(() -> Mem.getLong(block.address())).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void cellsAreReusedWhenOverwritten() {
        try (Ledger ledger = new Ledger(0);
                Grant grant = ledger.grant(0)) {
            Scratch scratch = new Scratch(grant);
            Cells cells = new Cells(grant);
            long slot = scratch.zeroed(8);
            long text = Text.of(scratch, "x".repeat(1000));
            for (int i = 0; i < 1000; i++) cells.setText(slot, text);
            assertThat(cells.used()).isLessThan(100_000);
            for (int i = 0; i < 99; i++) cells.appendText(slot, text);
            assertThat(Text.string(Mem.getLong(slot))).isEqualTo("x".repeat(100_000));
        }
    }
}
