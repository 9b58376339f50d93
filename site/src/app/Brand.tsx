export function Brand() {
  return (
    <>
      <img src="icon.svg" alt="" /> tlview
    </>
  );
}
