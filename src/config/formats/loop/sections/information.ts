import { addDescription, defineOptional } from "../../../schema/fields.ts";
import { addDefault, defineUnboundedArray, defineLoopObject, StringSchema } from "../fields.ts";

export const Information = addDefault(
  defineUnboundedArray(
    defineLoopObject({
      key: addDescription(StringSchema, "The fact's name, which instructions can refer to."),
      value: addDescription(StringSchema, "The fact, stated once so that all nodes use the same value."),
      note: defineOptional(StringSchema, "The reason for the value, for anyone who considers changing it."),
    }),
  ),
  [],
  "A. Facts that are included in every node's prompt.",
);
