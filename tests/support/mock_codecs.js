// Replaces the WebCodecs encoders with ones that support only `codecPrefixes`, and records each instance.
// AAC is simulated, because Chromium on Linux has no encoder for it.
(codecPrefixes) => {
  const AAC_PACKET_SAMPLES = 1024;
  // One packet of silence, by channel count. Mediabunny decodes mono packets to measure the encoder's delay.
  const SILENT_AAC_PACKETS = { 1: [0x01, 0x18, 0x20, 0x07], 2: [0x21, 0x10, 0x04, 0x60, 0x8c, 0x1c] };
  window.encoders = [];
  for (const name of ["VideoEncoder", "AudioEncoder"]) {
    window[name] = class extends window[name] {
      static async isConfigSupported(config) {
        if (!codecPrefixes.some((prefix) => config.codec.startsWith(prefix))) return { supported: false };
        return config.codec.startsWith("mp4a") ? { supported: true, config } : super.isConfigSupported(config);
      }

      constructor(callbacks) {
        super(callbacks);
        this.callbacks = callbacks;
        window.encoders.push(this);
      }

      configure(config) {
        if (!config.codec.startsWith("mp4a")) return super.configure(config);
        const description = Uint8Array.of(0x11, 0x80 | (config.numberOfChannels << 3)); // AAC-LC at 48 kHz
        const decoderConfig = { ...config, description };
        const data = Uint8Array.from(SILENT_AAC_PACKETS[config.numberOfChannels]);
        const duration = (1e6 * AAC_PACKET_SAMPLES) / config.sampleRate;
        let [sampleCount, packetCount] = [0, 0];
        this.flush = async () => {};
        this.encode = (audioData) => {
          for (sampleCount += audioData.numberOfFrames; packetCount < sampleCount / AAC_PACKET_SAMPLES; packetCount++) {
            const fields = { type: "key", timestamp: packetCount * duration, duration, data };
            this.callbacks.output(new EncodedAudioChunk(fields), { decoderConfig });
          }
        };
      }
    };
  }
};
