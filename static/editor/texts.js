/**
 * Looks texts up in a catalogue of the WebExtension form. Keys are given without their `editor_` prefix.
 * @param {Record<string, {message: string}>} messages
 * @returns {import("./types.js").Texts}
 */
export function createTexts(messages) {
  return (key, values = {}) => {
    const message = messages[`editor_${key}`]?.message ?? key;
    return message.replace(/\$(\w+)\$/g, (whole, name) => String(values[name.toLowerCase()] ?? whole));
  };
}

/**
 * @param {import("./types.js").Problem} problem
 * @param {import("./types.js").Texts} texts
 */
export function describeProblem({ code, block, other, values, message }, texts) {
  return message ?? texts(`problem_${code}`, { block: (block ?? 0) + 1, other: (other ?? 0) + 1, ...values });
}
