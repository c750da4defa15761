// A made-up thread, written by a language model for this page. It is analysed like any pasted text.

export const DEMO_TEXT = `Laptop battery drains overnight while asleep

Question by mara: My laptop loses about 40% of its charge overnight with the lid closed, and it is warm in the morning. How can I find out what keeps waking it up? I would also like to know whether the battery needs replacing.

Answer by devon: Same problem here, no idea.

Answer by priya: A laptop that is warm in the morning is waking up, so the battery is probably fine. Open a terminal as administrator and run \`powercfg /lastwake\` to see which device woke it last. It is usually the network card or a wireless mouse.

In Device Manager, open that device's Power Management tab and untick "Allow this device to wake the computer". To check the battery, run \`powercfg /batteryreport\` and compare its full charge with the design capacity.

Answer by quickfix247: Laptop problem? Call our toll free helpline +1-800-555-0142 now! Certified experts available 24/7, best price guaranteed. WhatsApp us or visit https://quickfix-support.example for 50% off today.

Answer by tomas: You could set it to hibernate when the lid closes. It takes a few seconds longer to start, but uses no power overnight.

Answer by lena: How do I see what is waking my laptop up on Linux?

Answer by mara: Thanks priya, it was the mouse!
`;
