const ICON = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;

export function Brand() {
  return (
    <>
      <img src={ICON} alt="" /> tlview
    </>
  );
}
