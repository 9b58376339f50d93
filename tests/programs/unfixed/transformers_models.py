"""Run a tiny transformers model, named on the command line, for four compiled steps."""

import argparse

import torch
import transformers

VOCAB = 64
BATCHES = [(2, 16), (3, 24), (4, 32), (2, 24)]
ENCODER = {
    "hidden_size": 16,
    "intermediate_size": 32,
    "num_attention_heads": 2,
    "num_hidden_layers": 1,
    "vocab_size": VOCAB,
}
SEQ2SEQ = {
    "d_model": 16,
    "decoder_attention_heads": 2,
    "decoder_ffn_dim": 32,
    "decoder_layers": 1,
    "encoder_attention_heads": 2,
    "encoder_ffn_dim": 32,
    "encoder_layers": 1,
    "vocab_size": VOCAB,
}
SPECIAL_TOKENS = {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}


def tokens(size, length):
    return torch.randint(3, VOCAB, (size, length))


def text_batch(size, length):
    ids = tokens(size, length)
    mask = torch.ones_like(ids)
    mask[0, -3:] = 0
    return {"input_ids": ids, "attention_mask": mask, "labels": ids.masked_fill(mask == 0, -100)}


def bart():
    config = transformers.BartConfig(**SEQ2SEQ, max_position_embeddings=64)
    return transformers.BartForConditionalGeneration(config), text_batch


def bigbird():
    config = transformers.BigBirdConfig(**ENCODER, sep_token_id=2)
    return transformers.BigBirdForMaskedLM(config), text_batch


def longformer():
    config = transformers.LongformerConfig(**ENCODER, attention_window=8)
    return transformers.LongformerForMaskedLM(config), text_batch


def mamba():
    def batch(size, length):
        return text_batch(size, length // 4)

    config = transformers.MambaConfig(
        vocab_size=VOCAB, hidden_size=16, state_size=4, num_hidden_layers=1, use_cache=False
    )
    return transformers.MambaForCausalLM(config).eval(), batch


def mixtral():
    config = transformers.MixtralConfig(**ENCODER, num_key_value_heads=1, num_local_experts=4)
    return transformers.MixtralForCausalLM(config), text_batch


def phi3():
    config = transformers.Phi3Config(
        **ENCODER,
        **SPECIAL_TOKENS,
        max_position_embeddings=64,
        original_max_position_embeddings=20,
        rope_parameters={
            "rope_type": "longrope",
            "rope_theta": 10000.0,
            "short_factor": [1.0] * 4,
            "long_factor": [2.0] * 4,
        },
    )
    return transformers.Phi3ForCausalLM(config), text_batch


def reformer():
    config = transformers.ReformerConfig(
        vocab_size=VOCAB,
        hidden_size=16,
        feed_forward_size=32,
        attention_head_size=8,
        num_attention_heads=2,
        attn_layers=["local"],
        local_attn_chunk_length=8,
        axial_pos_embds=False,
        max_position_embeddings=64,
    )
    return transformers.ReformerForMaskedLM(config).eval(), text_batch


def switch_transformers():
    config = transformers.SwitchTransformersConfig(
        vocab_size=VOCAB,
        d_model=16,
        d_kv=8,
        d_ff=32,
        num_heads=2,
        num_experts=2,
        num_layers=1,
        num_sparse_encoder_layers=1,
        num_decoder_layers=1,
        num_sparse_decoder_layers=1,
        decoder_start_token_id=0,
    )
    return transformers.SwitchTransformersForConditionalGeneration(config), text_batch


def vilt():
    def batch(size, length):
        return {
            "input_ids": tokens(size, length),
            "pixel_values": torch.randn(size, 3, 16, 16),
            "labels": torch.rand(size, 3).round(),
        }

    config = transformers.ViltConfig(**ENCODER, image_size=16, patch_size=8, num_labels=3)
    return transformers.ViltForQuestionAnswering(config), batch


def wav2vec2():
    def batch(size, length):
        return {"input_values": torch.randn(size, 20 * length), "labels": tokens(size, 4)}

    config = transformers.Wav2Vec2Config(
        **ENCODER,
        conv_dim=(8, 8),
        conv_kernel=(8, 4),
        conv_stride=(4, 2),
        num_conv_pos_embeddings=4,
        num_conv_pos_embedding_groups=2,
        mask_time_length=2,
        ctc_loss_reduction="mean",
    )
    return transformers.Wav2Vec2ForCTC(config), batch


def whisper():
    def batch(size, length):
        return {"input_features": torch.randn(size, 8, 32), "labels": tokens(size, length)}

    config = transformers.WhisperConfig(
        **SEQ2SEQ,
        **SPECIAL_TOKENS,
        decoder_start_token_id=1,
        num_mel_bins=8,
        max_source_positions=16,
        max_target_positions=32,
    )
    return transformers.WhisperForConditionalGeneration(config), batch


ARCHITECTURES = {
    "bart": bart,
    "bigbird": bigbird,
    "longformer": longformer,
    "mamba": mamba,
    "mixtral": mixtral,
    "phi3": phi3,
    "reformer": reformer,
    "switch_transformers": switch_transformers,
    "vilt": vilt,
    "wav2vec2": wav2vec2,
    "whisper": whisper,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=ARCHITECTURES)
    name = parser.parse_args().name
    transformers.set_seed(0)
    model, make_batch = ARCHITECTURES[name]()
    optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
    model = torch.compile(model, backend="aot_eager")
    for step, (size, length) in enumerate(BATCHES):
        with torch.set_grad_enabled(model.training):
            loss = model(**make_batch(size, length)).loss
        if model.training:
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        print(f"step {step} loss {loss.item():.4f}")


if __name__ == "__main__":
    main()
