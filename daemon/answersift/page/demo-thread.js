// A made-up thread, written by a language model for this page. It is analysed like any pasted text.

export const DEMO_TEXT = `Laptop battery drains overnight while asleep

Question by mara: My laptop loses nearly half of its charge overnight with the lid closed, and it is warm in the morning. How can I find out what keeps waking it up?

Answer by devon: I have the same problem with mine. Any news on this?

Answer by tomas: Try updating your graphics driver and then restart. An old driver can keep a laptop from sleeping properly.

Answer by mara: @tomas I tried updating the graphics driver, but it didn't work. The battery still drains overnight.

Answer by priya: Run \`powercfg /lastwake\` in a terminal to see which device woke the laptop. It is usually the network card or a wireless mouse. Then open that device in Device Manager and untick "Allow this device to wake the computer".

Answer by quickfix247: Laptop problem? Call our toll free helpline +1-800-555-0142 now! Certified experts available 24/7, best price guaranteed. WhatsApp us or visit https://quickfix-support.example for a discount today.

Answer by mara: @priya Thank you, that fixed it! It was the mouse.
`;
