import { truncateMiddle } from "../util/text.ts";
import type { ReportBlock } from "./document.ts";

interface BlockTruncator {
  /** The number of items, rows, blocks or characters in the whole block. */
  size: number;
  truncate: (size: number) => ReportBlock;
}

const OMISSION_NOTICE: ReportBlock = {
  kind: "paragraph",
  line: "A section that exceeds GitHub's size limit is omitted.",
};

/** Returns the longest truncation of `block` for which `fits` is true, with a note of what was omitted. */
export function truncateBlock(block: ReportBlock, fits: (block: ReportBlock) => boolean): ReportBlock {
  const truncator = createBlockTruncator(block);
  if (!truncator) return OMISSION_NOTICE;
  let low = 0;
  let high = truncator.size;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(truncator.truncate(middle))) low = middle;
    else high = middle;
  }
  return low === 0 ? OMISSION_NOTICE : truncator.truncate(low);
}

function createBlockTruncator(block: ReportBlock): BlockTruncator | null {
  const createPrefixTruncator = <T>(
    elements: T[],
    buildBlock: (kept: T[], note: string) => ReportBlock,
  ): BlockTruncator => ({
    size: elements.length,
    truncate: (size) =>
      buildBlock(elements.slice(0, size), `and ${(elements.length - size).toLocaleString("en-US")} more`),
  });
  switch (block.kind) {
    case "list":
      return createPrefixTruncator(block.items, (items, note) => ({ ...block, items: [...items, note] }));
    case "table":
      return createPrefixTruncator(block.rows, (rows, note) => ({ ...block, rows: [...rows, [note]] }));
    case "fold": {
      const [firstBlock, ...otherBlocks] = block.blocks;
      const inner = firstBlock && otherBlocks.length === 0 ? createBlockTruncator(firstBlock) : null;
      if (inner) return { ...inner, truncate: (size) => ({ ...block, blocks: [inner.truncate(size)] }) };
      return createPrefixTruncator(block.blocks, (blocks) => ({
        ...block,
        blocks: [...blocks, OMISSION_NOTICE],
      }));
    }
    case "quote":
    case "output":
      return {
        size: block.text.length,
        truncate: (size) => ({ ...block, text: truncateMiddle(block.text, size) }),
      };
    default:
      return null;
  }
}
